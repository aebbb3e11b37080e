import { flag, isTable, keys, mistake, number, text, vector } from './check.js';
import { split, type Clip, type Model } from './clip.js';
import type { Vector3 } from './vector.js';
import { raise, wasm } from './wasm.js';

/** Where a motion has taken the body by some time. */
export interface MotionKey {
  /** In seconds from its start. */
  time: number;
  /** From where it started. Forward is -z. */
  position: Readonly<Vector3>;
  /** How far it has turned about its up, in radians. */
  yaw?: number;
}

export interface MotionOptions {
  /** It starts and ends as a move of this name. The default is `motion`, or its clip's name. */
  name?: string;
  /** The times at which it reports `marked`, by name, such as the start of a hit window. */
  marks?: Record<string, number>;
  /** Whether it starts again from where it ends, until it is stopped. */
  loops?: boolean;
  /** Whether the body keeps its last velocity. Otherwise it ends at rest. */
  keepsVelocity?: boolean;
  /** Whether -z is the way that the body faces, as it is by default, or is that of the walk's frame. */
  followsFacing?: boolean;
  /** Whether the facing goes on turning, and turns the keys with it, as for a walk cycle. */
  steers?: boolean;
}

export interface ClipOptions extends MotionOptions {
  /** The name of the bone or object whose motion the body takes. */
  root: string;
  /** Whether the body also takes its height, in place of gravity, as for a vault. */
  rises?: boolean;
  /** Whether the body also takes its turn about up. */
  turns?: boolean;
}

const OPTIONS = ['name', 'marks', 'loops', 'keepsVelocity', 'followsFacing', 'steers'];

/** Root motion: a path that any mover can play in place of its walk. */
export class Motion {
  /** @internal */
  readonly raw: wasm.Motion;
  readonly name: string;

  /** The keys are in order of time, and the start needs none. If any has a y, gravity is left out. */
  constructor(keys: readonly MotionKey[], options?: MotionOptions);
  /** @internal */
  constructor(baked: wasm.Motion, options: MotionOptions);
  constructor(source: readonly MotionKey[] | wasm.Motion, options: MotionOptions = {}) {
    keys('the motion', options, OPTIONS);
    const { name = 'motion', marks = {}, followsFacing = true } = options;
    const { loops = false, keepsVelocity = false, steers = false } = options;
    for (const [key, value] of Object.entries({ loops, keepsVelocity, followsFacing, steers })) {
      flag(key, value);
    }
    if (!isTable(marks)) throw mistake('marks', 'an object', marks);
    this.name = text('name', name);
    this.raw = source instanceof wasm.Motion ? source : new wasm.Motion(flatten(source));
    raise(this.raw.set_play(name, loops, keepsVelocity, followsFacing, steers));
    for (const [mark, time] of Object.entries(marks)) {
      raise(this.raw.mark(mark, number(`marks.${mark}`, time)));
    }
  }

  /**
   * From a three.js clip of a `model`, which is the object that the mover will `place`. Its `clip` is
   * a copy that plays on the spot, for the mixer.
   */
  static fromClip<C extends Clip>(
    clip: C,
    model: Model,
    options: ClipOptions,
  ): Motion & { clip: C } {
    keys('the motion', options, [...OPTIONS, 'root', 'rises', 'turns']);
    const { root, rises = false, turns = false, ...rest } = options;
    const parts = {
      root: text('root', root),
      rises: flag('rises', rises),
      turns: flag('turns', turns),
    };
    if (!rest.name && clip?.name?.length > 32) {
      throw mistake('name', 'given for a clip with so long a name', clip.name);
    }
    const { samples, inPlace } = split(clip, model, parts);
    const baked = new wasm.Motion(new Float64Array(samples), rises);
    return Object.assign(new Motion(baked, { name: clip.name || undefined, ...rest }), {
      clip: inPlace,
    });
  }

  /** In seconds, at a speed of 1. */
  get duration(): number {
    return this.raw.duration();
  }
}

function flatten(given: readonly MotionKey[]): Float64Array {
  if (!Array.isArray(given)) throw mistake('keys', 'an array', given);
  const numbers = Array.from(given, (key: MotionKey, place) => {
    const name = `keys[${place}]`;
    keys(name, key, ['time', 'position', 'yaw']);
    const { x, y, z } = vector(`${name}.position`, key.position);
    return [number(`${name}.time`, key.time), x, y, z, number(`${name}.yaw`, key.yaw ?? 0)];
  });
  return new Float64Array(numbers.flat());
}
