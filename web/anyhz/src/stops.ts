// The instants at which a level stops all its movers for a game's rules. They follow from the clock
// alone, so there is nothing to save or roll back.

import { mistake } from './check.js';

/** The limits of a period, in seconds. */
const [SHORTEST, LONGEST] = [0.001, 86_400];

type Listener = (time: number) => void;

/** @internal */
export class Stops {
  /** Periods are in whole nanoseconds, as the movers count, so that rounding skips no stop. */
  readonly #series = new Set<{ period: number; listener: Listener }>();

  add(seconds: number, listener: Listener): () => void {
    if (typeof seconds !== 'number' || !(seconds >= SHORTEST && seconds <= LONGEST)) {
      throw mistake('seconds', `a number from ${SHORTEST} to ${LONGEST}`, seconds);
    }
    if (typeof listener !== 'function') throw mistake('listener', 'a function', listener);
    const series = { period: Math.round(seconds * 1e9), listener };
    this.#series.add(series);
    return () => void this.#series.delete(series);
  }

  /** The time of the first that is later. */
  after(time: number): number {
    let first = Infinity;
    for (const { period } of this.#series) first = Math.min(first, next(period, time));
    return first;
  }

  /** Those that are due at that first one. */
  dueAfter(time: number): Listener[] {
    const first = this.after(time);
    const due = [...this.#series].filter(({ period }) => next(period, time) === first);
    return due.map(({ listener }) => listener);
  }
}

function next(period: number, time: number): number {
  const count = Math.floor(Math.round(time * 1e9) / period) + 1;
  // After some months a number has too few digits for a nanosecond, and the count may fall short.
  return ((count * period) / 1e9 > time ? count * period : (count + 1) * period) / 1e9;
}
