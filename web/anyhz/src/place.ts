// Puts what a game draws at a pose in the world.

import { mistake } from './check.js';
import { inverse, multiply } from './rotation.js';
import { readPose, type SceneObject } from './scene.js';
import { fresh, type Quaternion, type Vector3 } from './vector.js';
import { take, takeRotation } from './wasm.js';

/** A three.js `Object3D`, or anything with its position and rotation. */
export interface Placed {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly parent?: (SceneObject & { worldToLocal(point: Vector3): unknown }) | null;
}

const [parentPosition, parentRotation] = [fresh(), { ...fresh(), w: 1 }];

/** @internal Gives an object the pose that the last call left. */
export function takePose(name: string, object: Placed): void {
  if (!object?.position || !object.quaternion) throw mistake(name, 'a three.js Object3D', object);
  const { position, quaternion, parent } = object;
  take(position);
  takeRotation(quaternion);
  if (!parent?.worldToLocal) return;
  // A rider that is a child of its ship would otherwise be carried twice.
  parent.updateWorldMatrix(true, false);
  parent.worldToLocal(position);
  const side = readPose(parent, parentPosition, parentRotation) ? -1 : 1;
  if (parentRotation.w === 1 && side === 1) return;
  const { x, y, z, w } = multiply(inverse(parentRotation), quaternion);
  Object.assign(quaternion, { x, y: side * y, z: side * z, w });
}
