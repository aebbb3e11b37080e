import type { Shape } from '../solid.js';
import type { Vector3 } from '../vector.js';

/** The fields of all rapier's shapes. */
interface Fields {
  halfExtents: Vector3;
  radius: number;
  halfHeight: number;
  borderRadius?: number;
  vertices: Float32Array;
  indices: Uint32Array;
  nrows: number;
  ncols: number;
  heights: Float32Array;
  scale: Vector3;
}

/** A rapier shape of this `kind` as the level's own. Rounded edges are taken to be sharp. */
export function shapeOf(kind: string, fields: object): Shape {
  const { halfExtents, radius, halfHeight, borderRadius = 0, vertices, indices } = fields as Fields;
  const across = (half: number): number => 2 * (half + borderRadius);
  switch (kind.replace('Round', '')) {
    case 'Cuboid': {
      const { x, y, z } = halfExtents;
      return { shape: 'box', size: { x: across(x), y: across(y), z: across(z) } };
    }
    case 'Ball':
      return { shape: 'sphere', radius };
    case 'Capsule':
      return { shape: 'capsule', radius, height: across(halfHeight + radius) };
    case 'Cylinder':
      return { shape: 'cylinder', radius: radius + borderRadius, height: across(halfHeight) };
    case 'ConvexPolyhedron':
      return { shape: 'hull', vertices };
    case 'TriMesh':
      return { shape: 'mesh', vertices, indices };
    case 'HeightField':
      return terrain(fields as Fields);
    default:
      throw new TypeError(`the level cannot take rapier's ${kind}, so use a convex hull for it`);
  }
}

/** Its heights run down each column, along z. */
function terrain({ nrows, ncols, heights, scale }: Fields): Shape {
  const [vertices, indices]: number[][] = [[], []];
  heights.forEach((height, at) => {
    const [row, column] = [at % (nrows + 1), Math.floor(at / (nrows + 1))];
    vertices.push(
      (column / ncols - 0.5) * scale.x,
      height * scale.y,
      (row / nrows - 0.5) * scale.z,
    );
    const beside = at + nrows + 1;
    if (row < nrows && column < ncols) indices.push(at, at + 1, beside, at + 1, beside + 1, beside);
  });
  return { shape: 'mesh', vertices, indices };
}
