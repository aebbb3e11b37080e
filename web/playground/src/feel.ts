// The tuning that the pages share, and its form in a link.

import { defaultTuning, Mover, type Handling, type Tuning } from 'anyhz';
import { SETTINGS } from './tune/generated.js';

export type Value = number | boolean | string | null;

export interface Setting {
  path: string;
  label: string;
  help: string;
  folder: string;
  range?: [min: number, max: number, step: number];
  choices?: (string | boolean)[];
  /** The laws that read it, if not all do. */
  laws?: Handling['law'][];
  /** The setting that it follows while it is unset. */
  follows?: string;
  /** Its type in Rust, unless that is a number or a flag. */
  type?: string;
  /** Its property in Godot. */
  godot: string;
  isSwitchInGodot?: boolean;
}

/** The table that holds a setting such as `air.friction`, and its key there. */
export function locate(tuning: Tuning, path: string): [Record<string, Value>, string] {
  const [key, side] = path.split('.').reverse();
  return [
    (side ? tuning[side as 'ground' | 'air'] : tuning) as unknown as Record<string, Value>,
    key,
  ];
}

export function read(tuning: Tuning, path: string): Value {
  const [table, key] = locate(tuning, path);
  return table[key];
}

/** Whether the law in force reads this setting. */
export function isRead({ path, laws }: Setting, tuning: Tuning): boolean {
  return !laws || laws.some((law) => law === locate(tuning, path)[0].law);
}

/** The settings that differ from the default. */
export function changesOf(tuning: Tuning): [path: string, value: Value][] {
  const defaults = defaultTuning();
  const changed = SETTINGS.filter(({ path }) => read(tuning, path) !== read(defaults, path));
  return changed.map(({ path }) => [path, read(tuning, path)]);
}

/** The moves that go with a tuning. Strafing in the air is no use without the hop. */
export function movesOf(tuning: Tuning): { hop: boolean } {
  return { hop: tuning.air.law === 'strafe' };
}

/** Throws an error that says what is wrong, if anything is. */
export function checked(tuning: Tuning): Tuning {
  const mover = new Mover({ tuning });
  const taken = mover.getTuning();
  mover.dispose();
  return taken;
}

/** A link with a feel starts with `v` and stops with `end`, so one that is cut short can be told. */
export function toLink(page: string, tuning: Tuning): string {
  const changes = changesOf(tuning).map(([path, value]) => [path, String(value)]);
  const pairs = [['page', page], ...changes];
  return `#${new URLSearchParams(changes.length > 0 ? [['v', '2'], ...pairs, ['end', '1']] : pairs)}`;
}

/** Throws an error that says what is wrong, if anything is. */
export function fromLink(link: URLSearchParams): Tuning {
  if (link.has('v') && link.get('end') !== '1') throw new Error('its end has been cut off');
  const tuning = defaultTuning();
  for (const [path, text] of link) {
    if (['v', 'page', 'end'].includes(path)) continue;
    const setting = SETTINGS.find((known) => known.path === path);
    if (!setting) throw new Error(`there is no setting “${path.slice(0, 60)}”`);
    const [table, key] = locate(tuning, path);
    const value = setting.choices
      ? setting.choices.find((choice) => String(choice) === text)
      : Number(text || NaN);
    if (value === undefined || Number.isNaN(value))
      throw new Error(`${path} cannot be “${text.slice(0, 60)}”`);
    table[key] = value;
  }
  return checked(tuning);
}
