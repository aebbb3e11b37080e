import { mistake } from '../check.js';
import { Level } from '../level.js';
import { Mover } from '../mover.js';
import { fresh } from '../vector.js';
import { shapeOf } from './shape.js';
import type { Rapier, RapierBody, RapierCollider, RapierWorld } from './types.js';

/** A mover's stand-in is this much slimmer, so that it only stops what would pass through it. */
const SLIMMER = 0.9;

/** The most steps that one frame takes. After a longer stall, rapier drops the rest. */
const MOST_STEPS = 300;

/** What rapier has of a mover. */
interface StandIn {
  body: RapierBody;
  collider: RapierCollider;
  /** What the collider was last given, with the half height of its capsule's straight part. */
  build: number[];
}

/** A change of size by less than this, in metres, is rounding and no crouch. */
const SAME_SIZE = 1e-3;

/** The layer of the solids that stand for rapier's colliders. */
const LAYER = 1;

const [centre, scratch] = [fresh(), fresh()];

/**
 * Makes every collider of a rapier world a solid of a level, and steps that world as the level's
 * movers advance. Sensors are left out.
 */
export class RapierBridge {
  readonly #rapier: Rapier;
  readonly #world: RapierWorld;
  readonly #level: Level;
  readonly #solids = new Map<RapierCollider, number>();
  readonly #colliders = new Map<number, RapierCollider>();
  readonly #standIns = new Map<Mover, StandIn>();
  /** Where rapier has got to, on the level's clock. */
  #time: number;

  /** `rapier` is the module. */
  constructor(rapier: Rapier, world: RapierWorld, level: Level) {
    if (!rapier?.ShapeType) throw mistake('rapier', "rapier's module", rapier);
    if (!world?.forEachCollider) throw mistake('world', "rapier's World", world);
    if (!(level instanceof Level)) throw mistake('level', 'a Level', level);
    [this.#rapier, this.#world, this.#level, this.#time] = [rapier, world, level, level.time];
    this.#mirror();
    level.drivers.add(this.#stepTo);
  }

  /** Makes a mover push rapier's bodies and stop them. It is given the default `push` if it has none. */
  add(mover: Mover): void {
    if (!(mover instanceof Mover)) throw mistake('mover', 'a Mover', mover);
    if (this.#standIns.has(mover)) return;
    mover.setPush(true);
    const { RigidBodyDesc, ColliderDesc } = this.#rapier;
    // A kinematic body would shove with no limit to its strength, and a fixed one would stop a truck.
    const body = this.#world.createRigidBody(RigidBodyDesc.dynamic());
    body.setGravityScale(0, false);
    body.lockRotations(true, false);
    const collider = this.#world.createCollider(ColliderDesc.capsule(0, 1), body);
    this.#standIns.set(mover, { body, collider, build: [] });
  }

  remove(mover: Mover): void {
    const standIn = this.#standIns.get(mover);
    if (standIn) this.#world.removeRigidBody(standIn.body);
    this.#standIns.delete(mover);
  }

  /** A collider's number in the level, by which `getPosition` says where to draw it between steps. */
  getSolid(collider: RapierCollider): number | null {
    if (!this.#solids.has(collider)) this.#mirror();
    return this.#solids.get(collider) ?? null;
  }

  /** The collider that has this number in a contact or an event, if it is one. */
  getCollider(solid: number): RapierCollider | null {
    return this.#colliders.get(solid) ?? null;
  }

  /** Stops stepping the world, and takes its solids out of the level. */
  dispose(): void {
    for (const mover of this.#standIns.keys()) this.remove(mover);
    if (!this.#level.drivers.delete(this.#stepTo)) return;
    for (const [collider, solid] of this.#solids) this.#drop(collider, solid);
  }

  readonly #stepTo = (time: number): void => {
    const step = this.#world.timestep;
    if (!(step > 0)) return;
    const earliest = Math.max(this.#level.time, time - MOST_STEPS * step);
    // Rapier cannot be rolled back, so it carries on from wherever the level's clock is put.
    const hasLeapt = this.#time < earliest || this.#time > time + 2 * step;
    if (hasLeapt) this.#time = earliest;
    if (hasLeapt || this.#time < time) this.#mirror();
    while (this.#time < time) {
      for (const [mover, standIn] of this.#standIns) {
        if (this.#level.getMover(mover.solid) !== mover) this.remove(mover);
        else this.#press(mover, standIn, step);
      }
      this.#world.step();
      const from = this.#time;
      this.#time += step;
      for (const [collider, solid] of this.#solids) {
        if (!collider.parent()) continue;
        const pose = { position: collider.translation(), rotation: collider.rotation() };
        this.#level.move(solid, pose, from, this.#time, true);
      }
    }
  };

  #press(mover: Mover, standIn: StandIn, seconds: number): void {
    const { body, collider } = standIn;
    const [radius, mass] = [mover.raw.radius(), mover.getPush()?.mass ?? 0];
    const { x, y, z } = mover.getCenter(centre);
    const foot = mover.getPosition(scratch);
    const halfHeight = Math.max(0, Math.hypot(x - foot.x, y - foot.y, z - foot.z) - radius);
    const build = [radius, halfHeight, mass];
    if (!build.every((it, n) => Math.abs(it - standIn.build[n]) <= SAME_SIZE)) {
      standIn.build = build;
      collider.setRadius(SLIMMER * radius);
      collider.setHalfHeight(halfHeight);
      collider.setMass(mass);
    }
    collider.setEnabled(mass > 0 && (mover.mask & LAYER) !== 0);
    body.setTranslation(centre, true);
    body.setRotation(mover.getOrientation(), true);
    body.setLinvel(mover.getRealVelocity(scratch), true);
    mover.raw.push_on(this.#bodies, seconds);
  }

  /** What the wasm calls. */
  readonly #bodies = {
    read: (solid: number): number[] | undefined => {
      const body = this.#colliders.get(solid)?.parent();
      if (!body?.isDynamic()) return undefined;
      const [{ x, y, z }, scale] = [this.#world.gravity, body.gravityScale()];
      const { m11, m12, m13, m22, m23, m33 } = body.effectiveWorldInvInertia();
      return [
        ...[body.worldCom(), body.linvel(), body.angvel()].flatMap((it) => [it.x, it.y, it.z]),
        ...[x * scale, y * scale, z * scale],
        ...[m11, m12, m13, m12, m22, m23, m13, m23, m33],
        1 / body.mass(),
      ];
    },
    strike: (solid: number, [x, y, z, a, b, c]: Float64Array): void => {
      this.#colliders
        .get(solid)
        ?.parent()
        ?.applyImpulseAtPoint({ x, y, z }, { x: a, y: b, z: c }, true);
    },
  };

  /** Brings the level's solids into line with the world's colliders. */
  #mirror(): void {
    const isSolid = (it: RapierCollider): boolean =>
      it.isValid() && it.isEnabled() && !it.isSensor();
    for (const [collider, solid] of this.#solids) {
      if (!isSolid(collider) || !this.#level.has(solid)) this.#drop(collider, solid);
    }
    const [standIns, added] = [[...this.#standIns.values()], [] as RapierCollider[]];
    this.#world.forEachCollider((collider) => {
      if (!this.#solids.has(collider)) added.push(collider);
    });
    for (const collider of added.filter(isSolid)) {
      const [body, { shape }] = [collider.parent(), collider];
      if (standIns.some((standIn) => standIn.collider === collider)) continue;
      const solid = this.#level.add({
        ...shapeOf(this.#rapier.ShapeType[shape.type], shape),
        position: collider.translation(),
        rotation: collider.rotation(),
        mass: body?.isDynamic() ? body.mass() : undefined,
      });
      this.#solids.set(collider, solid);
      this.#colliders.set(solid, collider);
    }
  }

  #drop(collider: RapierCollider, solid: number): void {
    if (this.#level.has(solid)) this.#level.remove(solid);
    this.#solids.delete(collider);
    this.#colliders.delete(solid);
  }
}
