// Splits a three.js animation clip into its root's motion and the rest, by its shape alone.

import { mistake } from './check.js';
import { about, dot, inverse, multiply, rotate } from './rotation.js';
import { readPose, type SceneObject } from './scene.js';
import { fresh, type Quaternion, type Vector3 } from './vector.js';

/** A three.js `AnimationClip`. */
export interface Clip {
  name: string;
  duration: number;
  tracks: { name: string; times: ArrayLike<number> }[];
  clone(): this;
}

/** A three.js `Object3D` that a clip animates. */
export interface Model extends SceneObject {
  readonly parent: SceneObject | null;
  getObjectByName(name: string): Model | undefined;
}

interface Track {
  name: string;
  times: ArrayLike<number>;
  createInterpolant(): { evaluate(time: number): ArrayLike<number> };
  constructor: new (name: string, times: number[], values: number[]) => Track;
}

/** A curved track is sampled this often in a second, as well as at its own keys. */
const RATE = 60;

/** Times that are nearer than this, in seconds, differ only by a clip's rounding. */
const SAME_TIME = 1e-5;

/** The cosine of half a tilt of 120°. A root that has rolled further has no clear yaw. */
const UPSIDE_DOWN = 0.5;

/** @internal Gives a time, a position and a yaw for each sample, and the clip with those held still. */
export function split<C extends Clip>(
  clip: C,
  model: Model,
  { root, rises, turns }: { root: string; rises: boolean; turns: boolean },
): { samples: number[]; inPlace: C } {
  if (!Array.isArray(clip?.tracks)) throw mistake('clip', 'a three.js AnimationClip', clip);
  if (!model?.getObjectByName) throw mistake('model', 'a three.js Object3D', model);
  const inPlace = clip.clone();
  const tracks = inPlace.tracks as Track[];
  const find = (property: string): Track | undefined =>
    tracks.find(
      ({ name }) => name === `${root}.${property}` || name === `.bones[${root}].${property}`,
    );
  const [moving, turning] = [find('position'), turns ? find('quaternion') : undefined];
  const parent = model.getObjectByName(root)?.parent;
  if (!parent || !(moving ?? turning)) {
    const known = tracks.map(({ name }) => name).filter((name) => name.endsWith('.position'));
    throw new Error(
      `"${clip.name}" moves no part of the model named "${root}". It has ${known.join(', ') || 'no position track'}`,
    );
  }

  const { toModel, up, side } = frameOf(parent, model);
  const times = sampleTimes(clip.duration, [moving, turning]);
  const [positions, rotations] = [sample(moving, times), sample(turning, times)];
  const heights = positions.map((position) => dot(position, up) - dot(positions[0], up));
  const peak = heights.indexOf(Math.max(...heights));
  const [samples, stills, uprights]: number[][] = [[], [], []];
  let yaw = 0;
  times.forEach((time, n) => {
    const turn = multiply(rotations[n], inverse(rotations[0]));
    if (Math.hypot(dot(turn, up), turn.w) > UPSIDE_DOWN)
      yaw = 2 * Math.atan2(dot(turn, up), turn.w);
    const back = about(up, -yaw);
    uprights.push(...(Object.values(multiply(back, rotations[n])) as number[]));
    // The model keeps any height that the body does not take, such as a crouch before a leap.
    const lowest = n > peak ? heights[heights.length - 1] : 0;
    const height = rises ? Math.min(0, heights[n] - lowest) : heights[n];
    const start = rotate({ ...positions[0] }, back);
    stills.push(start.x + up.x * height, start.y + up.y * height, start.z + up.z * height);
    const { x, y, z } = toModel(positions[n]);
    samples.push(time, x, y, z, side * yaw);
  });
  for (const [track, values] of [
    [moving, stills],
    [turning, uprights],
  ] as const) {
    if (track) tracks[tracks.indexOf(track)] = new track.constructor(track.name, times, values);
  }
  return { samples, inPlace };
}

/** How the root's parent lies in the model, in the world's metres. A mirror's `side` is -1. */
function frameOf(
  parent: SceneObject,
  model: Model,
): { toModel: (way: Vector3) => Vector3; up: Vector3; side: number } {
  const rotation = { ...fresh(), w: 1 };
  for (const object of [model, parent]) object.updateWorldMatrix(true, false);
  const side = readPose(parent, fresh(), rotation) ? -1 : 1;
  const ofParent = inverse(rotation);
  readPose(model, fresh(), rotation);
  const m = parent.matrixWorld.elements;
  const toModel = (way: Vector3): Vector3 => {
    const [x, y, z] = [0, 1, 2].map(
      (row) => m[row] * way.x + m[row + 4] * way.y + m[row + 8] * way.z,
    );
    return rotate({ x, y, z }, inverse(rotation));
  };
  const up = rotate({ x: 0, y: 1, z: 0 }, multiply(ofParent, rotation));
  return { toModel, up: { ...up, x: side * up.x }, side };
}

function sampleTimes(duration: number, tracks: (Track | undefined)[]): number[] {
  const grid = Array.from({ length: Math.ceil(duration * RATE) }, (_, n) => n / RATE);
  const keys = tracks.flatMap((track) => Array.from(track?.times ?? []));
  const all = [...grid, ...keys].filter((time) => time >= 0 && time < duration - SAME_TIME);
  all.sort((a, b) => a - b);
  return [...all.filter((time, n) => n === 0 || time > all[n - 1] + SAME_TIME), duration];
}

/** A position has no w, and no track gives no change. */
function sample(track: Track | undefined, times: number[]): Quaternion[] {
  const interpolant = track?.createInterpolant();
  return times.map((time) => {
    const [x = 0, y = 0, z = 0, w = 1] = Array.from(interpolant?.evaluate(time) ?? []);
    return { x, y, z, w };
  });
}
