// The level, as data that both the controller and the picture are made from.

import { Level, type Behaviour, type Solid } from 'anyhz';
import { Euler, Quaternion, Vector3 } from 'three';

export type Paint =
  | 'ground'
  | 'stone'
  | 'slate'
  | 'coral'
  | 'gold'
  | 'ice'
  | 'water'
  | 'pad'
  | 'ladder'
  | 'target'
  | 'moss';

export interface Piece {
  solid: Solid & { position: Vector3 };
  paint: Paint;
}

type Span = [from: number, to: number];

export const START = new Vector3(0, 0, 22);

/** Layers of zones. Water and ladders are where the moves look for them. */
export const [WATER, LADDER, PAD, PLANET, LOOP] = [2, 4, 8, 16, 32];

/** The middles of the planet and the loop, and their radii. */
export const [GLOBE, RING] = [new Vector3(-14, 8.5, 22), new Vector3(-27.5, 4.02, 3)];
const [GLOBE_RADIUS, RING_RADIUS] = [3.5, 4];

/** The layer of the solids that the camera passes through. */
export const FENCE = 2;

function block(paint: Paint, x: Span, y: Span, z: Span, behaviour: Behaviour = {}): Piece {
  const [low, high] = [0, 1].map((end) => new Vector3(x[end], y[end], z[end]));
  const size = high.clone().sub(low);
  return { paint, solid: { shape: 'box', size, position: low.lerp(high, 0.5), ...behaviour } };
}

function drum(
  paint: Paint,
  x: number,
  [low, high]: Span,
  z: number,
  radius: number,
  behaviour: Behaviour = {},
): Piece {
  const position = new Vector3(x, (low + high) / 2, z);
  return {
    paint,
    solid: { shape: 'cylinder', radius, height: high - low, position, ...behaviour },
  };
}

/** A slab whose top rises from the ground at `z[1]` to `height` at `z[0]`. */
function ramp(paint: Paint, x: Span, height: number, z: Span): Piece {
  const [run, thickness] = [z[1] - z[0], 0.6];
  const rotation = new Quaternion().setFromEuler(new Euler(Math.atan2(height, run), 0, 0));
  const middle = new Vector3((x[0] + x[1]) / 2, height / 2, (z[0] + z[1]) / 2);
  const position = new Vector3(0, -thickness / 2, 0).applyQuaternion(rotation).add(middle);
  const size = new Vector3(x[1] - x[0], thickness, Math.hypot(run, height));
  return { paint, solid: { shape: 'box', size, position, rotation } };
}

/** One of the `count` planks of a ring that stands on the ground. */
function plank(n: number, count: number): Piece {
  const rotation = new Quaternion().setFromEuler(new Euler((2 * Math.PI * n) / count, 0, 0));
  const [thickness, outer] = [0.2, RING_RADIUS + 0.2];
  const position = new Vector3(0, thickness / 2 - outer, 0).applyQuaternion(rotation).add(RING);
  const size = new Vector3(4, thickness, 2 * outer * Math.tan(Math.PI / count));
  return { paint: n % 2 ? 'gold' : 'coral', solid: { shape: 'box', size, position, rotation } };
}

function target(x: number, y: number, z: number): Piece {
  return {
    paint: 'target',
    solid: { shape: 'sphere', radius: 0.8, position: new Vector3(x, y, z) },
  };
}

function rim(y: Span, behaviour?: Behaviour): Piece[] {
  return [
    block('slate', [-33, 33], y, [-41, -40], behaviour),
    block('slate', [-33, 33], y, [32, 33], behaviour),
    block('slate', [-33, -32], y, [-40, 32], behaviour),
    block('slate', [32, 33], y, [-40, 32], behaviour),
  ];
}

const stairs = Array.from({ length: 12 }, (_, n) =>
  block('stone', [-14, -9], [0, 0.25 * (n + 1)], [3.4 - 0.6 * n, 4 - 0.6 * n]),
);

export const PIECES: Piece[] = [
  block('ground', [-32, 32], [-3, 0], [-40, 32]),
  ...rim([-3, 2.5]),

  // A terrace, reached by stairs or a ramp, and a tower behind it.
  ...stairs,
  ramp('coral', [-20, -15], 3, [-3.2, 6]),
  block('stone', [-24, -9], [0, 3], [-16, -3.2]),
  block('slate', [-24, -15], [0, 9], [-26, -16]),

  block('ladder', [-18.5, -17], [3, 9.1], [-16, -15.75], { zone: LADDER }),

  // A gate to swing from, and a jump pad and a keep beyond it.
  drum('pad', 0, [0, 0.12], -21, 1.6, { zone: PAD }),
  block('coral', [-5.5, -4], [0, 7], [-13, -11.5]),
  block('coral', [4, 5.5], [0, 7], [-13, -11.5]),
  block('coral', [-6.5, 6.5], [7, 8.2], [-13.5, -11]),
  block('stone', [-7, 7], [0, 5], [-38, -28]),
  drum('slate', 0, [5, 12], -34, 2),

  // A long wall, ledges to climb, and a slab to crouch under.
  block('gold', [13, 14], [0, 6], [-22, 2]),
  block('stone', [7, 13], [0, 2.4], [-30, -24]),
  block('stone', [7.5, 10], [0, 1.2], [6, 8.5]),
  block('slate', [-13, -7], [1.25, 1.75], [12, 17]),
  block('slate', [-13, -12.5], [0, 1.25], [12, 17]),
  block('slate', [-7.5, -7], [0, 1.25], [12, 17]),

  // A tank to swim in, with a ramp up to its rim.
  block('water', [19, 30], [0, 2.6], [-20, -6], { zone: WATER }),
  block('stone', [18, 19], [0, 3], [-21, -5]),
  block('stone', [30, 32], [0, 3], [-21, -5]),
  block('stone', [19, 30], [0, 3], [-21, -20]),
  block('stone', [19, 30], [0, 3], [-6, -5]),
  ramp('coral', [22, 27], 3, [-5, 4]),

  drum('coral', 20, [0, 0.3], 16, 5, { spin: new Vector3(0, 0.7, 0) }),
  block('ice', [-29, -17], [-0.5, 0.02], [12, 28], { frictionScale: 0.05 }),

  // A planet that a jump from below reaches, and a loop.
  { paint: 'moss', solid: { shape: 'sphere', radius: GLOBE_RADIUS, position: GLOBE } },
  ...Array.from({ length: 32 }, (_, n) => plank(n, 32)),

  target(-11, 5, -10),
  target(0, 10, -12.2),
  target(9.5, 3.5, -3),
];

/** Unseen, above the walls, so that no blast throws a body out of the yard. */
const FENCES = rim([2.5, 500], { layers: FENCE });

const FIELDS: Solid[] = [
  // A double jump gets out of it.
  {
    shape: 'sphere',
    radius: GLOBE_RADIUS + 2.2,
    position: GLOBE,
    zone: PLANET,
    gravity: { center: GLOBE },
  },
  { shape: 'box', size: new Vector3(3, 7, 7), position: RING, zone: LOOP },
];

export const level = new Level({
  solids: [...[...PIECES, ...FENCES].map(({ solid }) => solid), ...FIELDS],
});
