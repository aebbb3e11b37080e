// The wasm is held in the script, so that there is nothing to await, fetch or tell a bundler about.
// It is packed by LZMA, which leaves a fifth less than the gzip of a web server would.

import { decompress } from 'lzma1';
import * as wasm from '../build/anyhz_web.js';
import packed from '../build/anyhz_web_bg.wasm?lzma';
import type { Quaternion, Vector3 } from './vector.js';

const { memory } = wasm.initSync({ module: decompress(bytesOf(atob(packed))) as BufferSource });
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

/** Copies the quaternion that the last call left after a vector. */
export function takeRotation<Q extends Quaternion>(target: Q): Q {
  take(target, 1).w = output()[6];
  return target;
}

export function raise(error: Error | undefined): void {
  if (error) throw error;
}

function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return bytes;
}
