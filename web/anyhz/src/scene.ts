// Reads a three.js scene by its shape alone, so that the package needs no three.js of its own.

import { flag, mistake } from './check.js';
import { BAKED, type Behaviour, type Solid } from './solid.js';
import { fresh, type Quaternion, type Vector3 } from './vector.js';

/** A three.js `Object3D`. */
export interface SceneObject {
  readonly name: string;
  readonly children: readonly SceneObject[];
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

/** How an object and its children behave. */
export interface SceneBehaviour extends Behaviour {
  /** Makes their solids go wherever the game moves and turns them. */
  follow?: boolean;
}

/** Says how an object and its children behave, or with `false` leaves them out. */
export type Describe<T> = (object: T) => SceneBehaviour | boolean | undefined;

/** @internal */
export interface Found<T> {
  solid: Solid;
  object: T;
  isFollowed: boolean;
}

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
    readonly isLineSegmentsGeometry?: boolean;
    readonly attributes: { readonly position?: Attribute };
    readonly index: Attribute | null;
    readonly drawRange: { readonly start: number; readonly count: number };
  };
  readonly count: number;
  readonly instanceMatrix?: { readonly array: Float32Array };
}

type Matrix = ArrayLike<number>;

/** @internal A solid for each mesh, and for each instance of one. */
export function solidsIn<T extends SceneObject>(scene: T, describe?: Describe<T>): Found<T>[] {
  if (typeof scene?.updateWorldMatrix !== 'function') {
    throw mistake('scene', 'a three.js Object3D, such as gltf.scene', scene);
  }
  if (describe && typeof describe !== 'function') throw mistake('describe', 'a function', describe);
  scene.updateWorldMatrix(true, true);
  return [...walk(scene, describe, {})];
}

/** @internal Where an object is in the world, without its scale and shear. Says if it is mirrored. */
export function readPose(object: SceneObject, position: Vector3, rotation: Quaternion): boolean {
  const m = object.matrixWorld.elements;
  position.x = m[12];
  position.y = m[13];
  position.z = m[14];
  // Its y is kept, and its x is square to that and its z. So a mirror is in x, as three.js takes it.
  const [nx, ny, nz] = [
    m[5] * m[10] - m[6] * m[9],
    m[6] * m[8] - m[4] * m[10],
    m[4] * m[9] - m[5] * m[8],
  ];
  const volume = m[0] * nx + m[1] * ny + m[2] * nz;
  // A flattened object has no rotation.
  const sx = volume && 1 / Math.hypot(nx, ny, nz);
  const sy = volume && 1 / Math.hypot(m[4], m[5], m[6]);
  const [xx, yx, zx] = [nx * sx, ny * sx, nz * sx];
  const [xy, yy, zy] = [m[4] * sy, m[5] * sy, m[6] * sy];
  const [xz, yz, zz] = [yx * zy - zx * yy, zx * xy - xx * zy, xx * yy - yx * xy];
  // Each of these is a multiple of the quaternion. The one with the largest part keeps its digits.
  const largest = Math.max(xx + yy + zz, xx, yy, zz);
  if (largest === xx + yy + zz) setUnit(rotation, zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz);
  else if (largest === xx) setUnit(rotation, 1 + xx - yy - zz, xy + yx, xz + zx, zy - yz);
  else if (largest === yy) setUnit(rotation, xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx);
  else setUnit(rotation, xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy);
  return volume < 0;
}

function setUnit(rotation: Quaternion, x: number, y: number, z: number, w: number): void {
  const length = Math.hypot(x, y, z, w);
  rotation.x = x / length;
  rotation.y = y / length;
  rotation.z = z / length;
  rotation.w = w / length;
}

function* walk<T extends SceneObject>(
  object: T,
  describe: Describe<T> | undefined,
  inherited: SceneBehaviour,
): Generator<Found<T>> {
  const said = describe?.(object);
  if (said === false) return;
  const [position, rotation] = [fresh(), { ...fresh(), w: 1 }];
  readPose(object, position, rotation);
  const own = (typeof said === 'object' && said) || {};
  if (inherited.spin && (own.spin ?? own.velocity) && !own.follow) {
    throw new TypeError(
      `"${object.name}" cannot have a motion of its own in a group that spins. Move it yourself, and describe it as { follow: true }`,
    );
  }
  const behaviour: SceneBehaviour = { ...inherited, ...(own.spin && { pivot: position }), ...own };
  const { follow = false, ...rest } = behaviour;
  const mesh = object as SceneObject as Mesh;
  if (mesh.isBatchedMesh) {
    throw mistake(`"${mesh.name}"`, 'a Mesh or InstancedMesh, or be left out', 'BatchedMesh');
  }
  // Line2 and its kin are meshes, but their triangles are only a pattern for a shader.
  const isSolid = mesh.isMesh && !mesh.geometry.isLineSegmentsGeometry;
  for (const instance of isSolid ? instances(mesh) : []) {
    const triangles = bake(mesh, instance);
    if (!triangles) continue;
    // A mesh is hollow, and a zone must be filled.
    const shape =
      (rest.zone ?? rest.gravity) === undefined
        ? { shape: 'mesh' as const, ...triangles }
        : { shape: 'hull' as const, vertices: triangles.vertices };
    const isFollowed = flag('follow', follow);
    yield { solid: { ...shape, position, [BAKED]: rotation, ...rest }, object, isFollowed };
  }
  for (const child of object.children) yield* walk(child as T, describe, behaviour);
}

function instances({ instanceMatrix, count }: Mesh): (Matrix | null)[] {
  if (!instanceMatrix) return [null];
  return Array.from({ length: count }, (_, n) =>
    instanceMatrix.array.subarray(16 * n, 16 * n + 16),
  );
}

/** The triangles as they lie in the world, about the object's origin. */
function bake(
  { geometry, matrixWorld }: Mesh,
  instance: Matrix | null,
): { vertices: Float64Array; indices: Uint32Array } | null {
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
  return hasArea(vertices, indices) ? { vertices, indices } : null;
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
