// Reads a three.js scene by its shape alone, so that the package needs no three.js of its own.

import { mistake } from './check.js';
import type { Behaviour, Solid } from './solid.js';

/** A three.js `Object3D`. */
export interface SceneObject {
  readonly name: string;
  readonly children: readonly SceneObject[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

/** Says how an object and its children behave, or with `false` leaves them out. */
export type Describe<T> = (object: T) => Behaviour | boolean | undefined;

interface Attribute {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

interface Mesh extends SceneObject {
  readonly isMesh?: boolean;
  readonly isBatchedMesh?: boolean;
  readonly geometry: {
    readonly attributes: { readonly position?: Attribute };
    readonly index: Attribute | null;
    readonly drawRange: { readonly start: number; readonly count: number };
  };
  readonly count: number;
  readonly instanceMatrix?: { readonly array: Float32Array };
}

type Matrix = ArrayLike<number>;

/** A solid for each mesh, and for each instance of one, with the object that it came from. */
export function* solidsIn<T extends SceneObject>(
  object: T,
  describe: Describe<T> | undefined,
  inherited: Behaviour = {},
): Generator<[Solid, T]> {
  const said = describe?.(object);
  if (said === false) return;
  const behaviour = typeof said === 'object' ? { ...inherited, ...said } : inherited;
  const mesh = object as SceneObject as Mesh;
  if (mesh.isBatchedMesh) {
    throw mistake(`"${mesh.name}"`, 'a Mesh or InstancedMesh, or be left out', 'BatchedMesh');
  }
  for (const instance of mesh.isMesh ? instances(mesh) : []) {
    const solid = bake(mesh, instance);
    if (!solid) continue;
    const { vertices, position } = solid;
    // A mesh is hollow, and a zone must be filled.
    const shape =
      behaviour.zone === undefined ? solid : { shape: 'hull' as const, vertices, position };
    yield [{ ...shape, ...behaviour }, object];
  }
  for (const child of object.children) yield* solidsIn(child as T, describe, behaviour);
}

function instances({ instanceMatrix, count }: Mesh): (Matrix | null)[] {
  if (!instanceMatrix) return [null];
  return Array.from({ length: count }, (_, n) =>
    instanceMatrix.array.subarray(16 * n, 16 * n + 16),
  );
}

/** The triangles as they lie in the world, about the object's origin so that it can spin there. */
function bake(
  { geometry, matrixWorld }: Mesh,
  instance: Matrix | null,
): (Solid & { shape: 'mesh' }) | null {
  const { attributes, index, drawRange } = geometry;
  const { position } = attributes;
  if (!position) return null;
  const vertices = new Float64Array(3 * position.count);
  for (let n = 0; n < position.count; n++) {
    const point = [position.getX(n), position.getY(n), position.getZ(n)];
    vertices.set(
      transform(matrixWorld.elements, instance ? transform(instance, point, 1) : point, 0),
      3 * n,
    );
  }
  const count = Math.min(drawRange.count, (index ?? position).count - drawRange.start);
  const indices = new Uint32Array(Math.max(0, count - (count % 3))).map((_, n) =>
    index ? index.getX(drawRange.start + n) : drawRange.start + n,
  );
  // Exporters leave empty and flattened meshes about, and one of those is no reason to refuse a scene.
  if (!hasArea(vertices, indices)) return null;
  const { 12: x, 13: y, 14: z } = matrixWorld.elements;
  return { shape: 'mesh', vertices, indices, position: { x, y, z } };
}

function transform(m: Matrix, [x, y, z]: number[], w: number): number[] {
  return [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] * w);
}

function hasArea(vertices: Float64Array, indices: Uint32Array): boolean {
  const edge = (from: number, to: number): number[] =>
    [0, 1, 2].map((axis) => vertices[3 * indices[to] + axis] - vertices[3 * indices[from] + axis]);
  for (let n = 0; n < indices.length; n += 3) {
    const [[a, b, c], [d, e, f]] = [edge(n, n + 1), edge(n, n + 2)];
    if (b * f !== c * e || c * d !== a * f || a * e !== b * d) return true;
  }
  return false;
}
