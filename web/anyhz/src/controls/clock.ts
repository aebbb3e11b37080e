/**
 * Turns the page's timestamps, in milliseconds, into a mover's time, in seconds. They differ by an
 * offset that no ordinary frame changes, so the same timestamps give the same times at any rate.
 */
export class Clock {
  #origin: number;
  #stoppedAt = Infinity;

  constructor(now: number, time: number) {
    this.#origin = now - 1000 * time;
  }

  get isStopped(): boolean {
    return this.#stoppedAt !== Infinity;
  }

  timeAt(stamp: number): number {
    return (Math.min(stamp, this.#stoppedAt) - this.#origin) / 1000;
  }

  stop(stamp: number): void {
    this.#stoppedAt = Math.min(stamp, this.#stoppedAt);
  }

  start(stamp: number): void {
    this.#origin += Math.max(0, stamp - this.#stoppedAt);
    this.#stoppedAt = Infinity;
  }

  shift(seconds: number): void {
    this.#origin -= 1000 * seconds;
  }
}
