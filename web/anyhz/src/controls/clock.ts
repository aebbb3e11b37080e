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
    return this.#anchor.time + (played - this.#anchor.played) * this.#scale;
  }

  /** Changes its pace from the mover's `time` on. If it is standing still, that is from `played`. */
  rescale(scale: number, time: number, played: number): void {
    const behind = this.#scale > 0 ? (this.timeAt(played) - time) / this.#scale : 0;
    this.#anchor = { played: played - Math.max(0, behind), time };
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
