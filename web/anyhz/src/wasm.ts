// The wasm is held in the script, so that there is nothing to await, fetch or tell a bundler about.
// It is gzipped first, because base 64 of raw wasm would compress a third worse on the wire.

import { gunzipSync } from 'fflate';
import * as wasm from '../build/anyhz_web.js';
import packed from '../build/anyhz_web_bg.wasm?gzip';
import type { Vector3 } from './vector.js';

const module = gunzipSync(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)));
const { memory } = wasm.initSync({ module });
const address = wasm.output_address();
let view = new Float64Array();

export { wasm };

/** The numbers that the last call left. */
export function output(): Float64Array {
  // A view is emptied when the memory grows.
  if (view.length === 0) view = new Float64Array(memory.buffer, address, 16);
  return view;
}

/** Copies one of the vectors that the last call left. */
export function take<T extends Vector3>(target: T, which = 0): T {
  const numbers = output();
  target.x = numbers[3 * which];
  target.y = numbers[3 * which + 1];
  target.z = numbers[3 * which + 2];
  return target;
}

export function raise(error: Error | undefined): void {
  if (error) throw error;
}
