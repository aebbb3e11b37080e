import { bits, flag, isTable, keys, mistake, number, quaternion, vector, whole } from './check.js';
import type { Quaternion, Vector3 } from './vector.js';
import { wasm } from './wasm.js';

/** Each is centred on its solid's position. Lists of points hold x, y and z in turn. */
export type Shape =
  | { shape: 'box'; size: Readonly<Vector3> }
  | { shape: 'sphere'; radius: number }
  | { shape: 'capsule' | 'cylinder'; radius: number; height: number }
  | { shape: 'hull'; vertices: ArrayLike<number> }
  | {
      shape: 'mesh';
      vertices: ArrayLike<number>;
      /** Three to a triangle. Without them, every three vertices are one. */
      indices?: ArrayLike<number>;
      /** Makes it solid only from the side where its triangles wind anticlockwise. */
      oneSided?: boolean;
    };

/** The pull within a zone. Its direction or point is in the world, and moves with the zone. */
export type Gravity = (
  { direction: Readonly<Vector3> } | { center: Readonly<Vector3> } | { awayFrom: Readonly<Vector3> }
) & {
  /** Multiplies the tuning's gravity. At zero a body drifts. */
  scale?: number;
  /** Of several, the highest holds. The default is 0. */
  priority?: number;
};

/** How a solid behaves. */
export interface Behaviour {
  /** Moves it steadily, in m/s. */
  velocity?: Readonly<Vector3>;
  /** Spins it steadily about its pivot: right-handed, in radians a second. */
  spin?: Readonly<Vector3>;
  /** The point of the world that it spins and swings about, such as a hinge, if not its position. */
  pivot?: Readonly<Vector3>;
  /** Makes it a conveyor, which carries what stands on it at this velocity. */
  belt?: Readonly<Vector3>;
  /** Makes it one that is met only from above, by the foot. */
  oneWay?: boolean;
  /** Multiplies the friction of a body that stands on it. Ice is about 0.05. */
  frictionScale?: number;
  /** Makes it a volume that a body passes through. This has a bit for each layer that it is on. */
  zone?: number;
  /** Makes it a zone, in which a body's up is against this. */
  gravity?: Gravity;
  /** Marks one that a physics engine moves, in kg. One that is lighter than a mover never shoves it. */
  mass?: number;
  /** A mover or a cast meets it only if its `mask` has one of these bits. The default is 1. */
  layers?: number;
}

/** @internal The key of the rotation that the vertices from a scene already have. */
export const BAKED = Symbol('baked');

/** One solid of a level. */
export type Solid = Shape &
  Behaviour & {
    /** Where it is at time zero, or when it is added. */
    position?: Readonly<Vector3>;
    rotation?: Readonly<Quaternion>;
    /** @internal */
    [BAKED]?: Readonly<Quaternion>;
  };

const SHAPES = new Map([
  ['box', ['size']],
  ['sphere', ['radius']],
  ['capsule', ['radius', 'height']],
  ['cylinder', ['radius', 'height']],
  ['hull', ['vertices']],
  ['mesh', ['vertices', 'indices', 'oneSided']],
]);
const VECTORS = [
  ['position', 'at'],
  ['velocity', 'moving'],
  ['spin', 'spinning'],
  ['pivot', 'about'],
  ['belt', 'conveying'],
] as const;
const PULLS = ['direction', 'center', 'awayFrom'] as const;
const COMMON = [
  ...VECTORS.map(([key]) => key),
  ...'shape rotation oneWay frictionScale zone gravity mass layers'.split(' '),
];

/** @internal */
export function build(name: string, solid: Solid): wasm.Solid {
  if (!isTable(solid)) throw mistake(name, 'an object', solid);
  const own = SHAPES.get(solid.shape);
  if (!own) throw mistake(`${name}.shape`, [...SHAPES.keys()].join(' or '), solid.shape);
  keys(name, solid, [...own, ...COMMON]);

  let built = shape(name, solid);
  for (const [key, method] of VECTORS) {
    if (solid[key] === undefined) continue;
    const { x, y, z } = vector(`${name}.${key}`, solid[key]);
    built = built[method](x, y, z);
  }
  const { rotation, oneWay = false, frictionScale = 1 } = solid;
  if (rotation !== undefined) {
    const { x, y, z, w } = quaternion(`${name}.rotation`, rotation);
    built = built.rotated(x, y, z, w);
  }
  const baked = solid[BAKED];
  if (baked) built = built.already_rotated(baked.x, baked.y, baked.z, baked.w);
  if (flag(`${name}.oneWay`, oneWay)) built = built.one_way();
  if (solid.zone !== undefined) built = built.zone(whole(`${name}.zone`, solid.zone));
  if (solid.gravity !== undefined) built = withGravity(built, `${name}.gravity`, solid.gravity);
  if (solid.mass !== undefined) built = built.loose(number(`${name}.mass`, solid.mass));
  if (solid.layers !== undefined) built = built.on_layers(bits(`${name}.layers`, solid.layers));
  return built.friction_scale(number(`${name}.frictionScale`, frictionScale));
}

function withGravity(built: wasm.Solid, name: string, gravity: Gravity): wasm.Solid {
  keys(name, gravity, [...PULLS, 'scale', 'priority']);
  const points = gravity as Partial<Record<(typeof PULLS)[number], Vector3>>;
  const [pull, ...more] = PULLS.filter((key) => points[key] !== undefined);
  if (!pull || more.length > 0) throw mistake(name, `just one of ${PULLS.join(', ')}`, gravity);
  const { x, y, z } = vector(`${name}.${pull}`, points[pull] as Vector3);
  const { scale = 1, priority = 0 } = gravity;
  if (priority !== (priority | 0)) throw mistake(`${name}.priority`, 'a whole number', priority);
  return built.gravity(pull, x, y, z, number(`${name}.scale`, scale), priority);
}

function shape(name: string, solid: Shape): wasm.Solid {
  switch (solid.shape) {
    case 'box': {
      const { x, y, z } = vector(`${name}.size`, solid.size);
      return wasm.Solid.cuboid(x, y, z);
    }
    case 'sphere':
      return wasm.Solid.capsule(number(`${name}.radius`, solid.radius), 2 * solid.radius);
    case 'capsule':
    case 'cylinder': {
      const radius = number(`${name}.radius`, solid.radius);
      return wasm.Solid[solid.shape](radius, number(`${name}.height`, solid.height));
    }
    case 'hull':
      return wasm.Solid.hull(triples(`${name}.vertices`, solid.vertices));
    case 'mesh': {
      const mesh = wasm.Solid.mesh(
        triples(`${name}.vertices`, solid.vertices),
        indices(name, solid),
      );
      return flag(`${name}.oneSided`, solid.oneSided ?? false) ? mesh.one_sided() : mesh;
    }
  }
}

function indices(name: string, mesh: Shape & { shape: 'mesh' }): Uint32Array {
  if (mesh.indices === undefined) {
    const count = mesh.vertices.length / 3;
    if (count % 3 !== 0)
      throw new RangeError(
        `${name} has no indices, and ${count} vertices, which do not make whole triangles`,
      );
    return new Uint32Array(count).map((_, index) => index);
  }
  const given = triples(`${name}.indices`, mesh.indices);
  const stray = given.find((index) => index !== index >>> 0);
  if (stray !== undefined) throw mistake(`each of ${name}.indices`, 'a whole number from 0', stray);
  return new Uint32Array(given);
}

function triples(name: string, list: ArrayLike<number>): Float64Array {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) {
    throw mistake(name, 'an array or a typed array', list);
  }
  if (list.length % 3 !== 0) throw mistake(`the length of ${name}`, 'a multiple of 3', list.length);
  return new Float64Array(list);
}
