// The movers of a level, and the frames that they take together.

import type { Mover } from './mover.js';
import { Stops } from './stops.js';
import type { wasm } from './wasm.js';

/** Movers are numbered from here, well clear of any solid. */
const FIRST = 2 ** 30;

/** @internal */
export class Crowd {
  readonly stops = new Stops();
  /** Until they are advanced together, a mover that the game drops can be collected. */
  #waiting: Map<number, WeakRef<Mover>> | null = new Map();
  readonly #members = new Map<number, Mover>();
  /** Those that a listener has made in this leg. */
  readonly #newcomers = new Set<Mover>();
  readonly #collector = new FinalizationRegistry<number>((solid) => this.#waiting?.delete(solid));
  #next = FIRST;
  #isAdvancing = false;
  #isAtStop = false;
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

  /** In the order that they joined. */
  list(): Mover[] {
    if (!this.#waiting) return [...this.#members.values()];
    return [...this.#waiting.values()].flatMap((waiting) => waiting.deref() ?? []);
  }

  /** Shows each to the wasm, for a call that is about all of them. */
  show(method: string): void {
    if (this.#isAdvancing && !this.#isAtStop) {
      throw new Error(
        `${method} needs all movers at one instant, so use it between frames or in every()`,
      );
    }
    this.#gather();
    this.#show();
  }

  refuseWithinFrame(method: string): void {
    if (this.#isAdvancing) throw new Error(`${method} cannot be called while the level advances`);
  }

  /** Movers that went alone may each have rounded their frames, but by far less than this allows. */
  checkClocks(now: number): void {
    for (const { time } of this.#waiting ? this.list() : this.#members.values()) {
      if (Math.abs(time - now) > 1e-6) {
        throw new Error(
          `the level is at ${now} s and a mover at ${time} s: restore them all, or make a new mover`,
        );
      }
    }
  }

  /** Plays the frame that the level has begun, whatever is thrown, and then throws the first. */
  play(level: wasm.Level, end: number): void {
    this.#gather();
    this.#isAdvancing = true;
    let hasStopped = false;
    for (let stop; (stop = this.stops.after(level.time())) <= end; hasStopped = true) {
      const due = this.stops.dueAfter(level.time());
      level.begin_until(stop);
      this.#playLegs(level);
      this.#isAtStop = true;
      for (const listener of due) this.#attempt(listener, stop);
      this.#isAtStop = false;
      this.#newcomers.clear();
    }
    if (hasStopped) level.begin_until(Math.max(end, level.time()));
    this.#playLegs(level);
    const thrown = this.#thrown;
    this.#isAdvancing = false;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
  }

  #gather(): void {
    if (!this.#waiting) return;
    for (const mover of this.list()) this.#members.set(mover.solid, mover);
    this.#waiting = null;
  }

  #show(): void {
    for (const mover of this.#members.values()) mover.raw.show(mover.solid, mover.layers);
  }

  #playLegs(level: wasm.Level): void {
    for (;;) {
      if (level.is_at_beat()) this.#show();
      const end = level.next_leg();
      if (Number.isNaN(end)) return;
      for (const mover of this.#members.values()) {
        if (!this.#newcomers.has(mover)) this.#attempt(takeTurn, mover);
      }
      // A newcomer has no part in the leg, and only catches up with its end.
      for (const mover of this.#newcomers) {
        this.#attempt(() => mover.advanceTo(Math.max(mover.time, end)));
      }
      this.#newcomers.clear();
    }
  }

  #attempt<T>(act: (subject: T) => void, subject?: T): void {
    try {
      act(subject as T);
    } catch (error) {
      this.#thrown ??= { error };
    }
  }
}

function takeTurn(mover: Mover): void {
  mover.takeTurn();
}
