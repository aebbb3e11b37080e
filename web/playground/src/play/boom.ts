// Where the camera goes, and when it is too near a body to show it.

import type { Mover } from 'anyhz';
import { Line3, Quaternion, Vector3, type Object3D } from 'three';
import { FENCE, level } from './course.js';

/** The camera rises this far from the eye, and then goes this far back, in metres. */
const [RISE, LENGTH] = [1.1, 7];
const LENS_RADIUS = 0.25;

/** A body whose axis is nearer than this to the camera, in metres, would fill the view. */
const TOO_NEAR = 0.9;

const [way, axis, frame] = [new Vector3(), new Line3(), new Quaternion()];

/** Puts a camera with this rotation behind the mover, short of any wall. */
export function placeCamera(mover: Mover, rotation: Quaternion, position: Vector3): void {
  const go = (): void => {
    const hit = level.castBall(position, way, LENS_RADIUS, mover.time, undefined, ~FENCE);
    position.addScaledVector(way, hit?.fraction ?? 1);
  };
  mover.getEye(position);
  way.set(0, RISE, 0).applyQuaternion(mover.getDrawnOrientation(frame));
  go();
  way.set(0, 0, LENGTH).applyQuaternion(rotation);
  go();
}

export function isTooNear(camera: Vector3, { position, quaternion }: Object3D): boolean {
  axis.set(position, way.set(0, 1.6, 0).applyQuaternion(quaternion).add(position));
  return axis.closestPointToPoint(camera, true, way).distanceTo(camera) < TOO_NEAR;
}
