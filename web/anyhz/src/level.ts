import { bounded, keys, MAX_LENGTH, mistake, number, vector } from './check.js';
import { solidsIn, type Describe, type SceneObject } from './scene.js';
import { build, type Solid } from './solid.js';
import { fresh, type Quaternion, type Vector3 } from './vector.js';
import { output, raise, take, wasm } from './wasm.js';

export interface LevelOptions {
  /** The height of an endless level floor, if there is one. */
  floor?: number;
  /** In events, each is numbered by its place here. */
  solids?: readonly Solid[];
}

export interface SceneOptions<T> extends LevelOptions {
  /** Called for each object. Return `false` to leave it out, or how it behaves. */
  describe?: Describe<T>;
}

/** Where something touches a solid. */
export interface Contact {
  point: Vector3;
  /** The unit direction out of the solid. */
  normal: Vector3;
  /** Its number in the level, or `Level.FLOOR`. */
  solid: number;
}

/** Where a cast meets a solid. */
export interface Hit extends Contact {
  /** How much of the motion comes before it, from 0 to 1. */
  fraction: number;
}

/** The solids that movers collide with. Any number of movers can share one. */
export class Level<T = unknown> {
  /** The number that stands for the endless floor in contacts. */
  static readonly FLOOR = 0xffff_ffff;

  /** For a level that was made from a scene, the object that each solid came from. */
  readonly objects: readonly T[] = [];

  /** @internal */
  readonly raw: wasm.Level;
  readonly #count: number;

  constructor(options: LevelOptions = {}) {
    keys('the level', options, ['floor', 'solids']);
    const { floor, solids = [] } = options;
    if (!Array.isArray(solids)) throw mistake('solids', 'an array', solids);
    const built = Array.from(solids, (solid: Solid, index) => build(`solids[${index}]`, solid));
    this.raw = new wasm.Level(floor === undefined ? floor : number('floor', floor), built);
    this.#count = solids.length;
  }

  /**
   * A level of every mesh in a three.js scene, as it stands now. Any `solids` are numbered after
   * the scene's own.
   */
  static fromScene<T extends SceneObject>(
    scene: T,
    options: SceneOptions<T['children'][number]> = {},
  ): Level<T['children'][number]> {
    if (typeof scene?.updateWorldMatrix !== 'function') {
      throw mistake('scene', 'a three.js Object3D, such as gltf.scene', scene);
    }
    keys('the level', options, ['floor', 'solids', 'describe']);
    scene.updateWorldMatrix(true, true);
    const found = [...solidsIn(scene, options.describe)];
    const solids = [...found.map(([solid]) => solid), ...(options.solids ?? [])];
    const objects = found.map(([, object]) => object);
    return Object.assign(new Level<never>({ floor: options.floor, solids }), { objects });
  }

  /** Where a solid is at a time on the movers' clock, for drawing it. */
  getPosition<V extends Vector3 = Vector3>(solid: number, time: number, target: V = fresh()): V {
    raise(this.raw.place(this.#index(solid), number('time', time)));
    return take(target);
  }

  /** How far a solid has spun by that time, on top of the rotation that it was given. */
  getTurn<Q extends Quaternion = Quaternion>(solid: number, time: number, target = {} as Q): Q {
    raise(this.raw.place(this.#index(solid), number('time', time)));
    take(target, 1).w = output()[6];
    return target;
  }

  /**
   * Gives a solid a new velocity from `time` on. Call it from a timer's event, and then call each
   * mover's `levelChanged`.
   */
  setVelocity(solid: number, velocity: Readonly<Vector3>, time: number): void {
    const { x, y, z } = vector('velocity', velocity);
    raise(this.raw.set_velocity(this.#index(solid), x, y, z, number('time', time)));
  }

  /** The first solid that a ball meets on its way, at `time`. It keeps a camera out of walls. */
  castBall(
    centre: Readonly<Vector3>,
    motion: Readonly<Vector3>,
    radius: number,
    time = 0,
    target?: Hit,
  ): Hit | null {
    const { x, y, z } = bounded('centre', centre);
    const by = bounded('motion', motion);
    if (!(number('radius', radius) >= 0.001 && radius <= MAX_LENGTH)) {
      throw mistake('radius', `from 0.001 to ${MAX_LENGTH}`, radius);
    }
    raise(this.raw.cast(x, y, z, by.x, by.y, by.z, radius, number('time', time)));
    return takeHit(target);
  }

  #index(solid: number): number {
    if (Number.isInteger(solid) && solid >= 0 && solid < this.#count) return solid;
    throw mistake('solid', `a whole number below ${this.#count}`, solid);
  }
}

/** @internal What the last cast met. */
export function takeHit(target?: Hit): Hit | null {
  if (Number.isNaN(output()[7])) return null;
  target ??= { ...freshContact(), fraction: 0 };
  target.fraction = output()[7];
  return takeContact(target);
}

/** @internal */
export function freshContact(): Contact {
  return { point: fresh(), normal: fresh(), solid: 0 };
}

/** @internal */
export function takeContact<C extends Contact>(target: C): C {
  take(target.point, 0);
  take(target.normal, 1);
  target.solid = output()[6];
  return target;
}
