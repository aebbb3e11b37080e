import { flag, isTable, keys, mistake, number, vector, whole } from './check.js';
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

/** How a solid behaves. */
export interface Behaviour {
  /** Moves it steadily, in m/s. */
  velocity?: Readonly<Vector3>;
  /** Spins it steadily about its position: right-handed, in radians a second. */
  spin?: Readonly<Vector3>;
  /** Makes it a conveyor, which carries what stands on it at this velocity. */
  belt?: Readonly<Vector3>;
  /** Makes it one that is met only from above, by the foot. */
  oneWay?: boolean;
  /** Multiplies the friction of a body that stands on it. Ice is about 0.05. */
  frictionScale?: number;
  /** Makes it a volume that a body passes through. This has a bit for each layer that it is on. */
  zone?: number;
}

/** One solid of a level. */
export type Solid = Shape &
  Behaviour & {
    /** Where it is at time zero. */
    position?: Readonly<Vector3>;
    rotation?: Readonly<Quaternion>;
  };

const COMMON = 'shape position rotation velocity spin belt oneWay frictionScale zone'.split(' ');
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
  ['belt', 'conveying'],
] as const;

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
    const { x, y, z } = vector(`${name}.rotation`, rotation);
    built = built.rotated(x, y, z, number(`${name}.rotation.w`, rotation.w));
  }
  if (flag(`${name}.oneWay`, oneWay)) built = built.one_way();
  if (solid.zone !== undefined) built = built.zone(whole(`${name}.zone`, solid.zone));
  return built.friction_scale(number(`${name}.frictionScale`, frictionScale));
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
