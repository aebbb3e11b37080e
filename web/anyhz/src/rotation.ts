// The little quaternion algebra that the package needs, so that it needs no three.js of its own.

import type { Quaternion, Vector3 } from './vector.js';

/** Turns a vector in place. */
export function rotate<T extends Vector3>(vector: T, { x, y, z, w }: Quaternion): T {
  const tx = 2 * (y * vector.z - z * vector.y);
  const ty = 2 * (z * vector.x - x * vector.z);
  const tz = 2 * (x * vector.y - y * vector.x);
  vector.x += w * tx + y * tz - z * ty;
  vector.y += w * ty + z * tx - x * tz;
  vector.z += w * tz + x * ty - y * tx;
  return vector;
}

export function inverse({ x, y, z, w }: Quaternion): Quaternion {
  return { x: -x, y: -y, z: -z, w };
}

/** The turn of `b`, and then of `a`. */
export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    z: a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
    w: a.w * b.w - dot(a, b),
  };
}

/** A turn by `angle` radians about a unit `axis`. */
export function about({ x, y, z }: Vector3, angle: number): Quaternion {
  const sin = Math.sin(angle / 2);
  return { x: x * sin, y: y * sin, z: z * sin, w: Math.cos(angle / 2) };
}

export function dot(a: Vector3, b: Vector3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
