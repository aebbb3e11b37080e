// Checks of type. Wasm would quietly turn a string or a null into a number, and checks the ranges.

import type { Quaternion, Vector3 } from './vector.js';

/** The longest cast and the widest ball, in metres. */
export const MAX_LENGTH = 1e9;

export function mistake(name: string, wanted: string, given: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, but is ${describe(given)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return 'an array';
  return `{${Object.keys(value).slice(0, 8).join(', ')}}`;
}

export function number(name: string, value: number): number {
  if (typeof value !== 'number') throw mistake(name, 'a number', value);
  return value;
}

export function whole(name: string, value: number): number {
  if (typeof value === 'number' && value === value >>> 0) return value;
  throw mistake(name, 'a whole number from 0, of 32 bits', value);
}

/** JavaScript's own operators give a set with its top bit as a negative number, as in `~2`. */
export function bits(name: string, value: number): number {
  return typeof value === 'number' && value === (value | 0) ? value >>> 0 : whole(name, value);
}

export function flag(name: string, value: boolean): boolean {
  if (typeof value !== 'boolean') throw mistake(name, 'true or false', value);
  return value;
}

export function text(name: string, value: string): string {
  if (typeof value !== 'string') throw mistake(name, 'a string', value);
  return value;
}

export function vector(name: string, value: Readonly<Vector3>): Readonly<Vector3> {
  if (typeof value?.x !== 'number' || typeof value.y !== 'number' || typeof value.z !== 'number') {
    throw mistake(name, 'an object with the numbers x, y and z', value);
  }
  return value;
}

export function quaternion(name: string, value: Readonly<Quaternion>): Readonly<Quaternion> {
  if (typeof value?.w !== 'number') throw mistake(name, 'a quaternion, with x, y, z and w', value);
  vector(name, value);
  return value;
}

export function bounded(name: string, value: Readonly<Vector3>): Readonly<Vector3> {
  const { x, y, z } = vector(name, value);
  const largest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (largest <= MAX_LENGTH) return value;
  throw mistake(`each part of ${name}`, `at most ${MAX_LENGTH}`, largest);
}

export function pair<T extends { x: number }>(name: string, value: T, second: keyof T): void {
  if (typeof value?.x !== 'number' || typeof value[second] !== 'number') {
    throw mistake(name, `an object with the numbers x and ${String(second)}`, value);
  }
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses a key that is not known, since a misspelt option would otherwise do nothing. */
export function keys(name: string, value: unknown, known: readonly string[]): void {
  if (!isTable(value)) throw mistake(name, 'an object', value);
  const stray = Object.keys(value).find((key) => !known.includes(key));
  if (stray !== undefined) {
    throw new TypeError(`${name} has no "${stray}". It has ${known.join(', ')}`);
  }
}
