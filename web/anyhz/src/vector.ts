/** Anything with these three numbers, such as a three.js `Vector3`. */
export interface Vector3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation of unit length, such as a three.js `Quaternion`. */
export interface Quaternion extends Vector3 {
  w: number;
}

/** A direction on the level. A `Vector3` serves, and its y is ignored. */
export interface Horizontal {
  x: number;
  z: number;
}

/** A stick: x is to the right and y is back. */
export interface Stick {
  x: number;
  y: number;
}

/** A new vector, for a reading that was given no target. */
export function fresh<T extends Vector3 = Vector3>(): T {
  return { x: 0, y: 0, z: 0 } as T;
}
