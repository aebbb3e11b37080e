// The movers of a level, and the frames that they take together.

import type { Mover } from './mover.js';
import type { wasm } from './wasm.js';

/** Movers are numbered from here, well clear of any solid. */
const FIRST = 2 ** 30;

/** @internal */
export class Crowd {
  /** Until they are advanced together, a mover that the game drops can be collected. */
  #waiting: Map<number, WeakRef<Mover>> | null = new Map();
  readonly #members = new Map<number, Mover>();
  /** Those that a listener has made in this leg. */
  readonly #newcomers = new Set<Mover>();
  readonly #collector = new FinalizationRegistry<number>((solid) => this.#waiting?.delete(solid));
  #next = FIRST;
  #isAdvancing = false;
  #thrown: { error: unknown } | undefined;

  /** Whether they have ever been advanced together. */
  get isGathered(): boolean {
    return this.#waiting === null;
  }

  /** Gives the mover's number as a solid. */
  join(mover: Mover): number {
    const solid = this.#next++;
    if (this.#waiting) {
      this.#waiting.set(solid, new WeakRef(mover));
      this.#collector.register(mover, solid);
    } else {
      this.#members.set(solid, mover);
      if (this.#isAdvancing) this.#newcomers.add(mover);
    }
    return solid;
  }

  leave(solid: number): void {
    this.#newcomers.delete(this.#members.get(solid) as Mover);
    (this.#waiting ?? this.#members).delete(solid);
  }

  get(solid: number): Mover | undefined {
    return this.#waiting ? this.#waiting.get(solid)?.deref() : this.#members.get(solid);
  }

  refuseWithinFrame(method: string): void {
    if (this.#isAdvancing) throw new Error(`${method} cannot be called while the level advances`);
  }

  /** Plays the frame that the level has begun, whatever is thrown, and then throws the first. */
  play(level: wasm.Level): void {
    for (const [solid, waiting] of this.#waiting ?? []) {
      const mover = waiting.deref();
      if (mover) this.#members.set(solid, mover);
    }
    this.#waiting = null;
    this.#isAdvancing = true;
    for (let end = this.#nextLeg(level); !Number.isNaN(end); end = this.#nextLeg(level)) {
      for (const mover of this.#members.values()) {
        if (!this.#newcomers.has(mover)) this.#advance(mover);
      }
      for (const mover of this.#newcomers) this.#advance(mover, Math.max(mover.time, end));
      this.#newcomers.clear();
    }
    const thrown = this.#thrown;
    this.#isAdvancing = false;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
  }

  #nextLeg(level: wasm.Level): number {
    if (level.is_at_beat()) {
      for (const mover of this.#members.values()) mover.raw.show(mover.solid, mover.layers);
    }
    return level.next_leg();
  }

  /** A newcomer has no part in the leg, and only catches up with its `end`. */
  #advance(mover: Mover, end?: number): void {
    try {
      if (end === undefined) mover.takeTurn();
      else mover.advanceTo(end);
    } catch (error) {
      this.#thrown ??= { error };
    }
  }
}
