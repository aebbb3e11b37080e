import { keys } from './check.js';
import type { MoveSettings } from './generated.js';
import { camel, fromRust, merge, toRust } from './settings.js';
import type { Tuning } from './tuning.js';
import { wasm } from './wasm.js';

export type { MoveSettings };

export type MoveName = keyof MoveSettings;

/** Every move, with `null` for each that the character lacks. */
export type Moves = { [M in MoveName]: MoveSettings[M] | null };

/** `true` or some settings give a move, and `false` or `null` takes it away. The rest stay. */
export type MovesChanges = { [M in MoveName]?: Partial<MoveSettings[M]> | boolean | null };

/** A way for a character to handle. Spread it into a mover's options. */
export interface Feel {
  tuning: Tuning;
  moves: Moves;
}

type FeelName = 'default' | 'template' | 'strafe' | 'platformer';

const NAMES = Object.keys(takeMoves(wasm.complete_moves({}))) as MoveName[];

/** @internal Rust's name for each move. */
export const RUST_NAMES = new Map(NAMES.map((name) => [name, toRust(name) as string]));

const DEFAULTS = takeMoves(
  wasm.complete_moves(toRust(Object.fromEntries(NAMES.map((name) => [name, {}])))),
);

/** New copies of the default, Godot's template, a strafing shooter and a side-view platformer. */
export function feels(): Record<FeelName, Feel> {
  const all: Record<string, Feel> = {};
  for (let index = 0; ; index++) {
    const feel = wasm.feel(index) as [name: string, tuning: unknown, moves: unknown] | null;
    if (!feel) return all;
    all[camel(feel[0])] = { tuning: fromRust(feel[1]), moves: takeMoves(feel[2]) };
  }
}

/** @internal The settings of Rust's moves, without their memory. */
export function takeMoves(moves: unknown): Moves {
  delete (moves as { memory?: unknown }).memory;
  return fromRust(moves);
}

/** @internal */
export function mergeMoves(base: Moves, changes: MovesChanges): unknown {
  keys('moves', changes, NAMES);
  const merged = NAMES.map((name) => {
    const change = changes[name];
    if (change === undefined) return [name, base[name]];
    if (change === false || change === null) return [name, null];
    const settings = base[name] ?? DEFAULTS[name];
    return [name, change === true ? settings : merge(`moves.${name}`, settings, change)];
  });
  return toRust(Object.fromEntries(merged));
}

/** @internal An event's name for a move. One that is the game's own is left as it is. */
export function moveName(name: string): string {
  return NAMES.find((known) => RUST_NAMES.get(known) === name) ?? name;
}
