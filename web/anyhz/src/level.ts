import {
  bits,
  bounded,
  flag,
  keys,
  MAX_LENGTH,
  mistake,
  number,
  quaternion,
  vector,
  whole,
} from './check.js';
import { Crowd } from './crowd.js';
import type { Mover } from './mover.js';
import { readPose, solidsIn, type Describe, type Found, type SceneObject } from './scene.js';
import { build, type Solid } from './solid.js';
import { fresh, type Quaternion, type Vector3 } from './vector.js';
import { output, raise, take, takeRotation, wasm } from './wasm.js';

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

/** Where a solid is to go. What is left out stays as it is. */
export interface Pose {
  position?: Readonly<Vector3>;
  /** It replaces the solid's rotation. For one from a scene, it is its object's in the world. */
  rotation?: Readonly<Quaternion>;
}

/** @internal A mask that has every layer. */
export const EVERY_LAYER = 0xffff_ffff;

/** How far back a level remembers how its solids moved, in seconds. */
const HISTORY = 2;

/** Movers whose clocks differ by less than this, in seconds, are in the same frame. */
const SAME_FRAME = 1e-6;

const reading = { position: fresh(), rotation: { ...fresh(), w: 1 } };
const numbers = new Float64Array(7);

/**
 * The solids that movers collide with. Any number of movers can share one, and they notice its
 * changes with no call. A `time` that is left out is the level's own.
 */
export class Level<T = unknown> {
  /** The number that stands for the endless floor in contacts. */
  static readonly FLOOR = 0xffff_ffff;

  /** @internal */
  readonly crowd = new Crowd();
  /** @internal Each is called with the end of a frame, before any mover moves. */
  readonly drivers = new Set<(time: number) => void>();
  #raw: wasm.Level | null;
  readonly #objects: T[] = [];
  readonly #followed = new Map<number, WeakRef<SceneObject>>();
  /** The time that their poses were last read for. */
  #readFor = 0;

  constructor(options: LevelOptions = {}) {
    keys('the level', options, ['floor', 'solids']);
    const { floor, solids = [] } = options;
    if (!Array.isArray(solids)) throw mistake('solids', 'an array', solids);
    const built = Array.from(solids, (solid: Solid, index) => build(`solids[${index}]`, solid));
    this.#raw = new wasm.Level(floor === undefined ? floor : number('floor', floor), built);
  }

  /**
   * A level of every mesh in a three.js scene, as it stands now. Any `solids` are numbered after
   * the scene's own.
   */
  static fromScene<T extends SceneObject>(
    scene: T,
    options: SceneOptions<T['children'][number]> = {},
  ): Level<T['children'][number]> {
    keys('the level', options, ['floor', 'solids', 'describe']);
    const found = solidsIn<T['children'][number]>(scene, options.describe);
    const solids = [...found.map(({ solid }) => solid), ...(options.solids ?? [])];
    const level = new Level<T['children'][number]>({ floor: options.floor, solids });
    found.forEach((each, solid) => level.#adopt(solid, each));
    return level;
  }

  /** For each solid that came from a scene, its object. */
  get objects(): readonly T[] {
    return this.#objects;
  }

  /** The `time` of the mover that was last advanced or rolled back. Clones do not count. */
  get time(): number {
    return this.raw.time();
  }

  /**
   * Moves all its movers on together by `dt` seconds. They block and ride each other, and their
   * paths are the same at any frame rate. A clone is none of them.
   */
  advance(dt: number): void {
    this.crowd.refuseWithinFrame('advance');
    this.crowd.checkClocks(this.time);
    this.#play(this.raw.begin(number('dt', dt)));
  }

  /** The same, up to a `time` on its clock. */
  advanceTo(time: number): void {
    this.crowd.refuseWithinFrame('advanceTo');
    this.crowd.checkClocks(this.time);
    this.#play(this.raw.begin_until(number('time', time)));
  }

  /**
   * Has `advance` call `listener` at each multiple of `seconds` on its clock, with all its movers
   * standing at that instant. Rules between movers that are written there are the same at any frame
   * rate. Returns a function that removes it.
   */
  every(seconds: number, listener: (time: number) => void): () => void {
    return this.crowd.stops.add(seconds, listener);
  }

  /** Its movers, in the order that they were made. A clone is none of them. */
  get movers(): Mover[] {
    return this.crowd.list();
  }

  /** The whole game: its time, its changes and all its movers. Later releases open it. */
  save(): Uint8Array {
    const { raw } = this;
    this.crowd.show('save');
    return raw.save();
  }

  /**
   * Takes on what `save` gave, in a level that was built alike and has as many movers. They take the
   * states in the order that they were made. A save that is refused changes nothing.
   */
  restore(saved: Uint8Array): void {
    if (!(saved instanceof Uint8Array)) throw mistake('the saved state', 'a Uint8Array', saved);
    const { raw } = this;
    this.crowd.refuseWithinFrame('restore');
    this.crowd.show('restore');
    raw.restore(saved);
    for (const mover of this.movers) mover.takeBack();
    for (const drive of this.drivers) drive(this.time);
  }

  /** A number for all its movers, in any order, that two peers compare at the same `time`. */
  get checksum(): number {
    const { raw } = this;
    this.crowd.show('checksum');
    return raw.checksum();
  }

  /** The mover that has this number in a contact or an event, if it is one. */
  getMover(solid: number): Mover | null {
    return this.crowd.get(solid) ?? null;
  }

  /** Adds a solid, and gives its number. */
  add(solid: Solid): number {
    const added = this.raw.add(build('solid', solid));
    // A rollback gives out its numbers again.
    Reflect.deleteProperty(this.#objects, added);
    this.#followed.delete(added);
    return added;
  }

  /** Adds every mesh below a three.js object, as `fromScene` would, and gives their numbers. */
  addScene(scene: T & SceneObject, describe?: Describe<T & SceneObject>): number[] {
    const added: number[] = [];
    try {
      for (const found of solidsIn(scene, describe)) {
        added.push(this.add(found.solid));
        this.#adopt(added[added.length - 1], found);
      }
    } catch (error) {
      for (const solid of added) this.remove(solid);
      throw error;
    }
    return added;
  }

  /** Takes a solid away, and frees it. The others keep their numbers. */
  remove(solid: number): void {
    raise(this.raw.remove(this.#index(solid)));
    if (!this.#objects[solid]) return;
    // A rollback may bring it back, so its object is known for as long as the game keeps that.
    const object = new WeakRef(this.#objects[solid]);
    Object.defineProperty(this.#objects, solid, { get: () => object.deref() });
  }

  /** Whether it has this solid, which has not been removed. */
  has(solid: number): boolean {
    return this.raw.has(whole('solid', solid));
  }

  /** Says whether anything meets a solid. One that is disabled goes on moving. */
  setEnabled(solid: number, enabled: boolean): void {
    raise(this.raw.set_enabled(this.#index(solid), flag('enabled', enabled)));
  }

  isEnabled(solid: number): boolean {
    return this.raw.is_enabled(this.#index(solid));
  }

  /**
   * Takes a solid steadily to a pose between two times, and leaves it at rest there. This is in
   * place of all that it was to do from the first. With no `to` it is a warp, which carries nothing.
   */
  moveTo(solid: number, pose: Pose, from = this.time, to = from): void {
    keys('the pose', pose, ['position', 'rotation']);
    this.move(this.#index(solid), pose, number('from', from), number('to', to), false);
    this.#followed.delete(solid);
  }

  /** Gives a solid a steady velocity, in place of all that it was to do from `time` on. */
  setVelocity(solid: number, velocity: Readonly<Vector3>, time = this.time): void {
    const { x, y, z } = vector('velocity', velocity);
    raise(this.raw.set_velocity(this.#index(solid), x, y, z, number('time', time)));
    this.#followed.delete(solid);
  }

  /** The same for its spin about its pivot: right-handed, in radians a second. */
  setSpin(solid: number, spin: Readonly<Vector3>, time = this.time): void {
    const { x, y, z } = vector('spin', spin);
    raise(this.raw.set_spin(this.#index(solid), x, y, z, number('time', time)));
    this.#followed.delete(solid);
  }

  /** Makes a solid go wherever a three.js object does, until it is given another motion. */
  follow(solid: number, object: SceneObject): void {
    if (typeof object?.updateWorldMatrix !== 'function') {
      throw mistake('object', 'a three.js Object3D', object);
    }
    this.#followed.set(this.#index(solid), new WeakRef(object));
  }

  /**
   * Sends each solid that follows an object to where that is now, to get there by `time`. Advancing
   * a mover does this, so call it only if you cut a frame into several advances, before the first.
   */
  update(time: number): void {
    if (!this.isDriven) return;
    if (!(number('time', time) >= 0 && time < Infinity))
      throw mistake('time', 'finite and at least 0', time);
    for (const drive of this.drivers) drive(time);
    // After a rollback the solids go the way that they went before, as far as that is remembered.
    if (time < this.#readFor - HISTORY) this.#readFor = 0;
    const from = Math.max(this.#readFor, this.time);
    if (time < from + SAME_FRAME) return;
    this.#readFor = time;
    for (const [solid, followed] of this.#followed) {
      const object = followed.deref();
      if (!object) this.#followed.delete(solid);
      if (!object || !this.raw.has(solid)) continue;
      object.updateWorldMatrix(true, false);
      readPose(object, reading.position, reading.rotation);
      this.move(solid, reading, from, time, true);
    }
  }

  /** Where a solid is at a time on the movers' clock, for drawing it. */
  getPosition<V extends Vector3 = Vector3>(
    solid: number,
    time = this.time,
    target: V = fresh(),
  ): V {
    raise(this.raw.place(this.#index(solid), number('time', time), false));
    return take(target);
  }

  /** Its whole rotation at that time. */
  getRotation<Q extends Quaternion = Quaternion>(
    solid: number,
    time = this.time,
    target = {} as Q,
  ): Q {
    raise(this.raw.place(this.#index(solid), number('time', time), true));
    return takeRotation(target);
  }

  /** How far it has turned by that time, on top of the rotation that it was given. */
  getTurn<Q extends Quaternion = Quaternion>(solid: number, time = this.time, target = {} as Q): Q {
    raise(this.raw.place(this.#index(solid), number('time', time), false));
    return takeRotation(target);
  }

  /**
   * The first solid that a ball meets on its way. It keeps a camera out of walls. A ball that starts
   * in touch with a solid is free to move away or along it.
   */
  castBall(
    centre: Readonly<Vector3>,
    motion: Readonly<Vector3>,
    radius: number,
    time = this.time,
    target?: Hit,
    mask = EVERY_LAYER,
  ): Hit | null {
    if (!(number('radius', radius) >= 0.001 && radius <= MAX_LENGTH)) {
      throw mistake('radius', `from 0.001 to ${MAX_LENGTH}`, radius);
    }
    this.#cast(bounded('centre', centre), motion, radius, time, mask);
    return takeHit(target);
  }

  /** The first solid on the line from `origin` to `origin + motion`. */
  castRay(
    origin: Readonly<Vector3>,
    motion: Readonly<Vector3>,
    time = this.time,
    target?: Hit,
    mask = EVERY_LAYER,
  ): Hit | null {
    this.#cast(bounded('origin', origin), motion, 0, time, mask);
    return takeHit(target);
  }

  /**
   * The first solid or mover that a ray meets now, or with a `radius` a ball. It passes a mover that it
   * starts in, such as the one who fires. `getMover(hit.solid)` says who was hit.
   */
  castShot(
    origin: Readonly<Vector3>,
    motion: Readonly<Vector3>,
    radius = 0,
    target?: Hit,
    mask = EVERY_LAYER,
  ): Hit | null {
    const { time } = this;
    let first =
      radius === 0
        ? this.castRay(origin, motion, time, target, mask)
        : this.castBall(origin, motion, radius, time, target, mask);
    for (const { raw, solid, layers } of this.movers) {
      if (!(layers & mask)) continue;
      raw.shoot_at(solid, origin.x, origin.y, origin.z, motion.x, motion.y, motion.z, radius);
      if (output()[7] < (first?.fraction ?? Infinity)) first = takeHit(first ?? target);
    }
    return first;
  }

  /** Frees it now, and not when it is collected. Its movers need another before they advance. */
  dispose(): void {
    this.crowd.refuseWithinFrame('dispose');
    this.drivers.clear();
    this.#raw?.clear();
    this.#raw?.free();
    this.#raw = null;
    this.#followed.clear();
    this.#objects.length = 0;
  }

  /** @internal Whether `update` has anything to do. */
  get isDriven(): boolean {
    return this.#followed.size > 0 || this.drivers.size > 0;
  }

  /** @internal */
  get raw(): wasm.Level {
    if (!this.#raw) throw new Error('this level has been disposed of');
    return this.#raw;
  }

  #play(end: number): void {
    this.update(end);
    this.crowd.play(this.raw, end);
  }

  #adopt(solid: number, { object, isFollowed }: Found<T>): void {
    this.#objects[solid] = object;
    if (isFollowed) this.#followed.set(solid, new WeakRef(object as SceneObject));
  }

  /** @internal */
  move(solid: number, pose: Pose, from: number, to: number, isFollowed: boolean): void {
    const { position, rotation } = pose;
    const hasPosition = position !== undefined;
    const hasRotation = rotation !== undefined;
    if (hasPosition) {
      ({ x: numbers[0], y: numbers[1], z: numbers[2] } = vector('position', position));
    }
    if (hasRotation) {
      quaternion('rotation', rotation);
      ({ x: numbers[3], y: numbers[4], z: numbers[5], w: numbers[6] } = rotation);
    }
    raise(this.raw.move_to(solid, numbers, hasPosition, hasRotation, from, to, isFollowed));
  }

  #cast(from: Vector3, motion: Vector3, radius: number, time: number, mask: number): void {
    const { x, y, z } = bounded('motion', motion);
    number('time', time);
    raise(this.raw.cast(from.x, from.y, from.z, x, y, z, radius, time, bits('mask', mask)));
  }

  #index(solid: number): number {
    if (solid === solid >>> 0 && this.raw.has(solid)) return solid;
    const count = this.raw.count();
    if (solid === solid >>> 0 && solid < count) throw new Error(`solid ${solid} has been removed`);
    throw mistake('solid', `a whole number below ${count}`, solid);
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
