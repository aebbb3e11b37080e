// Exact replacements for per-frame lines, for movement code that has no mover.

import { isTable, keys, mistake, number, vector } from './check.js';
import { fresh, type Vector3 } from './vector.js';
import { output, raise, take, wasm } from './wasm.js';

/** How fast a gap closes: the `k` in `exp(-k * dt)`, or whichever other figure you have. */
export type Rate =
  | number
  | { halfLife: number }
  | { perSecond: number }
  | { perFrame: number; hz: number }
  | { lerp: number; hz: number };

/** The outcome of one span of time. */
export interface Step<V> {
  /** The value at the end. */
  value: V;
  /** Its integral. If the value is a velocity, add this to the position, and not `value * dt`. */
  distance: V;
}

/** One exact step of a number or a vector. It fills in and returns `target`, if there is one. */
export interface Stepper<Rest extends unknown[]> {
  (a: number, b: number, ...rest: [...Rest, target?: Step<number>]): Step<number>;
  <T extends Vector3 = Vector3>(
    a: Readonly<Vector3>,
    b: Readonly<Vector3>,
    ...rest: [...Rest, target?: Step<T>]
  ): Step<T>;
}

type Value = number | Readonly<Vector3>;

const FORMS = ['halfLife', 'perSecond', 'perFrame', 'lerp'] as const;
const [a, b] = [fresh(), fresh()];

/** The `k` in `exp(-k * dt)`. `velocity *= 0.9` at 60 Hz is `rateOf({ perFrame: 0.9, hz: 60 })`. */
export function rateOf(rate: Rate): number {
  if (typeof rate === 'number') return rate;
  const form = FORMS.find((key) => isTable(rate) && key in rate);
  if (!form) throw mistake('a rate', `a number, or an object with ${FORMS.join(' or ')}`, rate);
  const isPerFrame = form === 'perFrame' || form === 'lerp';
  keys(`a rate with ${form}`, rate, isPerFrame ? [form, 'hz'] : [form]);
  const given = rate as Record<string, number>;
  return wasm.rate_of(form, number(form, given[form]), isPerFrame ? number('hz', given.hz) : 0);
}

/** Decays `from` toward `to` for `dt` seconds: the drop-in for `lerp(from, to, rate * dt)`. */
export function expDecay(from: number, to: number, rate: number, dt: number): number;
export function expDecay<T extends Vector3 = Vector3>(
  from: Readonly<Vector3>,
  to: Readonly<Vector3>,
  rate: number,
  dt: number,
  target?: T,
): T;
export function expDecay(
  from: Value,
  to: Value,
  rate: number,
  dt: number,
  target?: Vector3,
): Value {
  solve(wasm.decay_toward, from, to, rate, dt);
  return typeof from === 'number' ? output()[0] : take(target ?? fresh());
}

/** `(from, to, rate, dt)`: as `expDecay`, with the distance covered. For friction, `to` is zero. */
export const decayToward = ((from: Value, to: Value, rate: number, dt: number, target?: never) => {
  solve(wasm.decay_toward, from, to, rate, dt);
  return step(from, target);
}) as Stepper<[rate: number, dt: number]>;

/** `(from, to, rate, dt)`: moves straight toward `to` at `rate` units a second, and stops there. */
export const moveToward = ((from: Value, to: Value, rate: number, dt: number, target?: never) => {
  solve(wasm.move_toward, from, to, rate, dt);
  return step(from, target);
}) as Stepper<[rate: number, dt: number]>;

/** `(velocity, acceleration, dt)`: applies a constant acceleration, such as gravity. */
export const accelerate = ((velocity: Value, acceleration: Value, dt: number, target?: never) => {
  widen('velocity', velocity, velocity, a);
  widen('acceleration', acceleration, velocity, b);
  raise(wasm.accelerate(a.x, a.y, a.z, b.x, b.y, b.z, number('dt', dt)));
  return step(velocity, target);
}) as Stepper<[dt: number]>;

function solve(
  law: typeof wasm.move_toward,
  from: Value,
  to: Value,
  rate: number,
  dt: number,
): void {
  widen('from', from, from, a);
  widen('to', to, from, b);
  raise(law(a.x, a.y, a.z, b.x, b.y, b.z, number('rate', rate), number('dt', dt)));
}

/** Copies a value, which must be of the same kind as `like`, into a vector. */
function widen(name: string, value: Value, like: Value, wide: Vector3): void {
  if (typeof like === 'number') {
    wide.x = number(name, value as number);
    wide.y = wide.z = 0;
  } else {
    const { x, y, z } = vector(name, value as Vector3);
    wide.x = x;
    wide.y = y;
    wide.z = z;
  }
}

function step(like: Value, target?: Step<Value>): Step<Value> {
  if (typeof like === 'number') {
    target ??= { value: 0, distance: 0 };
    target.value = output()[0];
    target.distance = output()[3];
  } else {
    target ??= { value: fresh(), distance: fresh() };
    take(target.value as Vector3, 0);
    take(target.distance as Vector3, 1);
  }
  return target;
}
