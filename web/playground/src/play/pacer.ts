/** A display's frames come this many milliseconds early or late. */
const SLACK = 2;

/** Chooses which of the display's frames to use, and counts them. Times are in milliseconds. */
export class Pacer {
  /** The highest frame rate, or zero for the display's. */
  cap = 0;
  fps = 0;

  #due = 0;
  #countedFrom = performance.now();
  #count = 0;

  stall(length: number): void {
    this.#due = performance.now() + length;
  }

  takes(now: number): boolean {
    if (now + SLACK < this.#due) return false;
    const period = this.cap > 0 ? 1000 / this.cap : 0;
    this.#due = Math.max(this.#due, now - period / 2) + period;
    this.#count++;
    if (now - this.#countedFrom >= 500) {
      this.fps = (1000 * this.#count) / (now - this.#countedFrom);
      [this.#countedFrom, this.#count] = [now, 0];
    }
    return true;
  }
}
