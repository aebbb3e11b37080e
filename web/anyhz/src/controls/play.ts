// The real time in which a mover is played, or a level with all its local players.

import { Clock } from './clock.js';
import { TURN_TICK, type Driven, type Input, type Pilot } from './pilot.js';

/** In whole nanoseconds, as the mover counts, so that rounding cannot skip or repeat a tick. */
const ticksIn = (time: number): number => Math.round(time * 1e9) / (TURN_TICK * 1e9);

export class Play {
  readonly clock: Clock;
  pilots: Pilot[] = [];
  readonly #together: boolean;
  /** In order, by the seconds of play. */
  #queue: { played: number; pilot: Pilot; input: Input }[] = [];
  /** Where the last update left the mover's clock. */
  #reached: number;
  /** The seconds of play that it has got to. */
  #played = 0;
  #isUpdating = false;
  /** The tick that the advance under way will not pass. */
  #tick = 0;

  constructor({ time }: Driven, together: boolean) {
    this.clock = new Clock(performance.now(), time);
    this.#reached = time;
    this.#together = together;
  }

  send(stamp: number, pilot: Pilot, input: Input): boolean {
    if (this.clock.isStopped) return false;
    const played = this.clock.playedBy(stamp);
    const place = this.#queue.findLastIndex((queued) => queued.played <= played) + 1;
    this.#queue.splice(place, 0, { played, pilot, input });
    return true;
  }

  leave(pilot: Pilot): void {
    this.pilots = this.pilots.filter((other) => other !== pilot);
    this.#queue = this.#queue.filter((queued) => queued.pilot !== pilot);
  }

  /** Stops the clock or starts it. Time stands still while any of them is paused. */
  setClock(stamp: number): void {
    if (document.hidden || this.pilots.some((pilot) => pilot.isPaused)) {
      for (const pilot of this.pilots) this.send(stamp, pilot, { type: 'releaseAll' });
      this.clock.stop(stamp);
    } else {
      this.clock.start(stamp);
      for (const pilot of this.pilots) pilot.resume?.();
    }
  }

  /** A listener's change counts from the next tick. */
  rescale(scale: number, { time }: Driven): void {
    if (!this.#isUpdating) this.#catchUp(time);
    const from = this.#isUpdating ? this.#tick * TURN_TICK : time;
    this.clock.rescale(scale, from, time, this.#played);
  }

  update(now: number, mover: Driven, longestFrame: number): void {
    const { clock } = this;
    this.#catchUp(mover.time);
    const played = Math.max(this.#played, clock.playedBy(now));
    const excess = clock.timeAt(played) - mover.time - longestFrame;
    if (excess > 0) clock.shift(-excess);

    this.#isUpdating = true;
    try {
      // The first frame may have begun before the controls were made.
      mover.level?.update(Math.max(clock.timeAt(played), mover.time));
      while (this.#queue[0]?.played <= played) {
        // It stays queued until then, so that a listener that throws loses no input.
        const due = this.#queue[0];
        this.#advance(mover, due.played);
        if (due === this.#queue[0]) this.#queue.shift()?.pilot.apply(due.input);
      }
      this.#advance(mover, played);
    } finally {
      this.#isUpdating = false;
      this.#reached = mover.time;
    }
  }

  /** Moves on to a moment of play, unless the mover is already past it. */
  #advance(mover: Driven, played: number): void {
    for (const pilot of this.pilots) pilot.begin();
    const end = (): number => this.clock.timeAt(played);
    this.#tick = Math.floor(ticksIn(mover.time)) + 1;
    for (; this.#tick <= ticksIn(end()); this.#tick++) {
      this.#moveOn(mover, this.#tick * TURN_TICK);
      for (const pilot of this.pilots) pilot.tick();
    }
    const aim = end();
    this.#moveOn(mover, aim);
    // A listener has quickened the pace.
    if (end() > aim) this.#advance(mover, played);
    this.#played = Math.max(this.#played, played);
  }

  #moveOn(mover: Driven, time: number): void {
    const level = this.#together && mover.level;
    if (level) level.advanceTo(level.time + Math.max(0, time - mover.time));
    else mover.advanceTo(Math.max(time, mover.time));
  }

  /** If the game has rolled the mover back or moved it on, play carries on from there. */
  #catchUp(time: number): void {
    this.clock.shift(time - this.#reached);
    this.#reached = time;
  }
}
