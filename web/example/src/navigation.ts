// Ways round what stands on the ground, by a grid of metres that is probed from the level.

import type { Level, Vector3 } from 'anyhz';

/** The probe is a little wider than a body, and at the height of its middle, in metres. */
const [RADIUS, HEIGHT] = [0.5, 0.9];

export class Navigation {
  readonly #level: Level;
  readonly #spots: Vector3[] = [];
  /** For each spot, those beside it that can be walked to. */
  readonly #ways: number[][];

  /** It covers a square that reaches `half` metres from the origin. */
  constructor(level: Level, half: number) {
    this.#level = level;
    for (let x = -half; x <= half; x++) {
      for (let z = -half; z <= half; z++) this.#spots.push({ x, y: 0, z });
    }
    const side = 2 * half + 1;
    this.#ways = this.#spots.map((spot, n) =>
      [n - side, n - 1, n + 1, n + side].filter((other) => {
        const beside = this.#spots[other] as Vector3 | undefined;
        return (
          beside &&
          distance(spot, beside) === 1 &&
          this.#isClear(spot, beside) &&
          this.#isClear(beside, spot)
        );
      }),
    );
  }

  /** The furthest point on the way from one place to another that can be walked straight to. */
  next(from: Vector3, to: Vector3): Vector3 {
    if (this.#isClear(from, to)) return to;
    // A search spreads from the goal, and each spot remembers the one that it was reached from.
    const toward = new Map<number, number | null>([[this.#nearest(to), null]]);
    for (const spot of toward.keys()) {
      for (const other of this.#ways[spot]) if (!toward.has(other)) toward.set(other, spot);
    }
    let spot = this.#nearest(from);
    for (
      let on = toward.get(spot);
      on != null && this.#isClear(from, this.#spots[on]);
      on = toward.get(on)
    ) {
      spot = on;
    }
    return this.#spots[spot];
  }

  #nearest(point: Vector3): number {
    const gaps = this.#spots.map((spot, n) =>
      this.#ways[n].length > 0 ? distance(spot, point) : Infinity,
    );
    return gaps.indexOf(Math.min(...gaps));
  }

  #isClear(from: Vector3, to: Vector3): boolean {
    const way = { x: to.x - from.x, y: 0, z: to.z - from.z };
    return !this.#level.castBall({ x: from.x, y: HEIGHT, z: from.z }, way, RADIUS);
  }
}

function distance(a: Vector3, b: Vector3): number {
  return Math.hypot(a.x - b.x, a.z - b.z);
}
