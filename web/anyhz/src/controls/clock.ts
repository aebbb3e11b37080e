/**
 * Turns the page's timestamps, in milliseconds, into a mover's time, in seconds. No ordinary frame
 * changes the rule, so the same timestamps give the same times at any rate.
 */
export class Clock {
  #origin: number;
  #stoppedAt = Infinity;
  /** Nothing that comes after a stop can have happened before it. */
  #startedAt = -Infinity;
  #scale = 1;
  /** The pace up to the anchor, which may still be ahead. */
  #before = 1;
  /** A moment of play, and the mover's time then. */
  #anchor: { played: number; time: number };

  constructor(now: number, time: number) {
    this.#origin = now;
    this.#anchor = { played: 0, time };
  }

  get isStopped(): boolean {
    return this.#stoppedAt !== Infinity;
  }

  get scale(): number {
    return this.#scale;
  }

  /** The seconds of play up to a timestamp, without the stops. */
  playedBy(stamp: number): number {
    return (Math.min(Math.max(stamp, this.#startedAt), this.#stoppedAt) - this.#origin) / 1000;
  }

  timeAt(played: number): number {
    const since = played - this.#anchor.played;
    return this.#anchor.time + since * (since < 0 ? this.#before : this.#scale);
  }

  /** Changes its pace from a `time`, for a mover at `now`. If it stands still, that is from `played`. */
  rescale(scale: number, time: number, now: number, played: number): void {
    const anchor = this.#anchor;
    // The mover rounds to nanoseconds.
    const pace = now < anchor.time - 1e-9 ? this.#before : this.#scale;
    this.#anchor = pace
      ? { played: anchor.played + (time - anchor.time) / pace, time }
      : { played, time: now };
    this.#before = pace;
    this.#scale = scale;
  }

  stop(stamp: number): void {
    this.#stoppedAt = Math.min(stamp, this.#stoppedAt);
  }

  start(stamp: number): void {
    if (this.isStopped) this.#startedAt = Math.max(stamp, this.#stoppedAt);
    this.#origin += Math.max(0, stamp - this.#stoppedAt);
    this.#stoppedAt = Infinity;
  }

  shift(seconds: number): void {
    this.#anchor.time += seconds;
  }
}
