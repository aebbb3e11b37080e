import { keys } from './check.js';
import { camel, fromRust, merge, toRust } from './settings.js';
import type { Tuning } from './tuning.js';
import { wasm } from './wasm.js';

/** The settings of each ready-made move, in metres and seconds. */
export interface MoveSettings {
  /** Flies from one press of the button `fly` to the next. Jump goes up and crouch goes down. */
  fly: { speed: number; response: number; followsAim: boolean };
  /** Climbs onto a ledge that the walk presses toward in the air. */
  mantle: { reach: number; speed: number };
  /** Hooks the solid that is aimed at while the button `grapple` is held, to swing or be pulled. */
  grapple: {
    range: number;
    swings: boolean;
    pullSpeed: number;
    steering: number;
    cooldown: number;
  };
  /** Goes straight for a set time, with no gravity, at a press of the button `dash`. */
  dash: {
    speed: number;
    duration: number;
    exitSpeed: number;
    cooldown: number;
    airDashes: number;
    followsAim: boolean;
  };
  /** Climbs within a zone. Layers count from 1, so the default of 3 is `zone: 4`. */
  ladder: { layer: number; speed: number; jumpHeight: number; pushSpeed: number };
  /** Swims in a zone that covers the chest. The default layer of 2 is `zone: 2`. */
  swim: {
    layer: number;
    speed: number;
    drag: number;
    buoyancy: number;
    jumpHeight: number;
    followsAim: boolean;
  };
  /** Jumps off a wall, keeping the speed along it. */
  wallJump: { height: number; pushSpeed: number; steerLock: number; reach: number };
  /** Runs along a wall that is met at speed. */
  wallRun: {
    minSpeed: number;
    speed: number;
    duration: number;
    gravityScale: number;
    reach: number;
    acceleration: number;
    riseKept: number;
  };
  /** Slides on crouching at a run. Slopes speed it up. */
  slide: {
    minSpeed: number;
    speed: number;
    friction: number;
    endSpeed: number;
    steering: number;
    slopeGravity: number;
    duration: number;
    cooldown: number;
  };
  /** Slows a fall while the walk presses into a wall. */
  wallSlide: { speed: number; slip: number };
  /** Jumps again in the air. */
  airJump: { count: number; height: number; redirect: number };
  /** Jumps at the instant of each landing while jump is held. */
  hop: { gain: number; topSpeed: number };
  /** Keeps a jump at its launch speed while jump is held. */
  heldJump: { duration: number };
  /** Runs faster while the button `sprint` is held. */
  sprint: { speedScale: number };
}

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
