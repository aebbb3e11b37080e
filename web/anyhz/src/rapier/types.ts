// The parts of rapier that the bridge uses, by their shape alone, so that the package needs no rapier.

import type { Quaternion, Vector3 } from '../vector.js';

export interface RapierBody {
  isDynamic(): boolean;
  mass(): number;
  gravityScale(): number;
  worldCom(): Vector3;
  linvel(): Vector3;
  angvel(): Vector3;
  effectiveWorldInvInertia(): Record<`m${1 | 2 | 3}${1 | 2 | 3}`, number>;
  applyImpulseAtPoint(impulse: Vector3, point: Vector3, wakeUp: boolean): void;
  setTranslation(position: Vector3, wakeUp: boolean): void;
  setLinvel(velocity: Vector3, wakeUp: boolean): void;
  lockRotations(locked: boolean, wakeUp: boolean): void;
  setGravityScale(scale: number, wakeUp: boolean): void;
  setRotation(rotation: Quaternion, wakeUp: boolean): void;
}

export interface RapierCollider {
  readonly shape: { readonly type: number };
  isValid(): boolean;
  isEnabled(): boolean;
  isSensor(): boolean;
  parent(): RapierBody | null;
  setEnabled(enabled: boolean): void;
  setMass(mass: number): void;
  setRadius(radius: number): void;
  setHalfHeight(halfHeight: number): void;
  translation(): Vector3;
  rotation(): Quaternion;
}

export interface RapierWorld {
  readonly gravity: Vector3;
  readonly timestep: number;
  step(): void;
  forEachCollider(visit: (collider: RapierCollider) => void): void;
  createRigidBody(description: unknown): RapierBody;
  createCollider(description: unknown, parent?: unknown): RapierCollider;
  removeRigidBody(body: unknown): void;
}

/** The module. */
export interface Rapier {
  readonly ShapeType: Readonly<Record<number, string>>;
  readonly RigidBodyDesc: { dynamic(): unknown };
  readonly ColliderDesc: { capsule(halfHeight: number, radius: number): unknown };
}
