import type { Rate } from './decay.js';
import { fromRust } from './settings.js';
import type { Vector3 } from './vector.js';
import { wasm } from './wasm.js';

/** How a mover feels, in metres and seconds. A rate is read back as a number. */
export interface Tuning<R = number> {
  /** Downward acceleration, in m/s². At Earth's 9.8, jumps feel floaty. */
  gravity: number;
  /** Takes the place of `gravity` on the way down. Well above it, jumps feel snappy. */
  fallGravity: number | null;
  /** While jump is held, a rise or fall slower than this, in m/s, hangs. Zero turns that off. */
  hangSpeed: number;
  /** The share of gravity that is left while hanging, from 0 to 1. */
  hangGravityScale: number;
  /** A steady acceleration on top of the laws, such as wind, in m/s². */
  force: Vector3;
  /** The share of gravity that pulls a grounded body down a slope. At 1, it is a sledge. */
  slopeGravity: number;
  /** Whether ramps turn speed into height. Under the strafe law the body can then surf. */
  rampLift: boolean;
  /** Whether the `air` law steers up and down too, by `setClimb`, with no gravity or ground. */
  flying: boolean;
  /** The fastest fall, in m/s. */
  terminalVelocity: number;
  /** The fastest fall while jump is held. Set it to `terminalVelocity` for no glide. */
  glideTerminalVelocity: number;
  /** How fast a fall that is over its limit slows to it. */
  fallBrake: R;
  /** The height of a full jump. Zero turns jumping off. */
  jumpHeight: number;
  /** The share of the rise that is kept when jump is released early, from 0 to 1. */
  jumpCut: number;
  /** How long before a landing a press still jumps. */
  jumpBuffer: number;
  /** How long after walking off an edge a press still jumps. */
  coyoteTime: number;
  /** The speed that a dash adds, in m/s. */
  dashSpeed: number;
  /** The least time between dashes. */
  dashCooldown: number;
  /** A round foot sinks at a ledge, and a flat one stands level. A box keeps to the axes. */
  shape: 'capsule' | 'cylinder' | 'box';
  /** How far a body in the air is shifted to clear a corner, up to its radius. */
  cornerNudge: number;
  /** Whether a sloping ceiling turns a rise aside, and does not stop it. */
  slideOnCeiling: boolean;
  /** Half the body's width. */
  radius: number;
  /** The body's height. */
  height: number;
  /** Its height while crouching. */
  crouchHeight: number;
  /** The share of the ground speed that is left while crouching, from 0 to 1. */
  crouchSpeedScale: number;
  /** The tallest step that can be walked up or down. */
  stepHeight: number;
  /** How far the body must be able to go on along a step. With less room it is a wall. */
  minStepDepth: number;
  /** The steepest ground that can be stood on, up to 89. */
  maxSlopeDegrees: number;
  /** Whether `ground.speed` is measured along a slope, and not on the level. */
  speedAlongSlope: boolean;
  /** Whether the body sheds the velocity of moving ground on leaving it. */
  dropGroundVelocity: boolean;
  /** Which directions the body can move in: all, x and y, or x and z. */
  mode: 'free' | 'sideView' | 'topDown';
  /** Horizontal motion while grounded. */
  ground: Handling<R>;
  /** Horizontal motion while airborne. */
  air: Handling<R>;
  /** How often the walk turns with the view under `steer`. */
  lookPeriod: number;
  /** How far the eye rests below the top of the head. */
  eyeDepth: number;
  /** How fast the eye catches up after a step or a crouch. */
  eyeGlide: R;
}

/** How the horizontal velocity follows the walk. */
export interface Handling<R = number> {
  /**
   * - `decay`: the gap to the walk's velocity shrinks by `friction`, `pushback` or `idle`.
   * - `approach`: the velocity goes straight there, at `acceleration` or `braking`.
   * - `strafe`: `friction` slows it and `acceleration` pushes it, so turning gains speed.
   */
  law: 'decay' | 'approach' | 'strafe';
  /** How fast the velocity changes while walking, in m/s². If low, the body feels heavy. */
  acceleration: number;
  /** How fast the body stops while not walking, in m/s². At zero it coasts. */
  braking: number;
  /** Below this speed, in m/s, friction weakens no further, so that a stop is crisp. */
  stopSpeed: number;
  /** The speed that a full walk settles at, in m/s. */
  speed: number;
  /** The decay while walking with the velocity. If low, boosts last and starts are slow. */
  friction: R;
  /** The decay while walking against the velocity. If low, turns feel like ice. */
  pushback: R;
  /** The decay while not walking. With `null` it is the same as `friction`. */
  idle: R | null;
  /** Whether steering sideways is all pushback, or half of it and half friction. */
  blend: 'clamped' | 'linear';
  /** Whether the walk is compared with the horizontal velocity or the whole. */
  heading: 'horizontal' | 'full';
}

/** Any of the settings. Those that are left out stay as they are. */
export type TuningChanges = Partial<Omit<Tuning<Rate>, 'ground' | 'air'>> & {
  ground?: Partial<Handling<Rate>>;
  air?: Partial<Handling<Rate>>;
};

/** A new copy of the default tuning. */
export function defaultTuning(): Tuning {
  return fromRust(wasm.default_tuning());
}
