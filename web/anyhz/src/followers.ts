// What follows a mover, and has no part in its motion or its saved state.

import { mistake, number } from './check.js';
import type { AnimatorSettings, OrbitSettings } from './generated.js';
import { Mover } from './mover.js';
import { moveName } from './moves.js';
import { takePose, type Placed } from './place.js';
import { fromRust, merge, toRust } from './settings.js';
import { fresh, type Vector3 } from './vector.js';
import { raise, take } from './wasm.js';

/** A mover's third-person camera. It trails by a spring, pulls in for walls and turns with up. */
export class OrbitCamera {
  readonly #mover: Mover;

  constructor(mover: Mover, settings: Partial<OrbitSettings> = {}) {
    this.#mover = checked(mover);
    this.setSettings(settings);
  }

  getSettings(): OrbitSettings {
    return fromRust(this.#mover.raw.orbit_settings());
  }

  /** Changes these settings from now on, and leaves the rest. */
  setSettings(changes: Partial<OrbitSettings>): void {
    raise(
      this.#mover.raw.set_orbit_settings(toRust(merge('settings', this.getSettings(), changes))),
    );
  }

  /** The yaw to `steer` by, in radians. It turns with spinning ground. */
  get yaw(): number {
    return this.#mover.raw.camera_yaw();
  }

  /** In radians, upward. */
  get pitch(): number {
    return this.#mover.raw.camera_pitch();
  }

  /** Turns it to the left and upward, by radians. */
  turn(yaw: number, pitch: number): void {
    raise(this.#mover.raw.turn_camera(number('yaw', yaw), number('pitch', pitch)));
  }

  /** Swings it round behind the character. */
  recenter(): void {
    this.#mover.raw.recentre_camera();
  }

  /** Puts a camera, such as one of three.js, where this is now in the world. */
  place(camera: Placed): void {
    this.#mover.raw.view();
    takePose('camera', camera);
  }
}

/** A mover's animation state. It tells the mover's listeners of each `animationChanged` and `footstep`. */
export class Animator {
  readonly #mover: Mover;

  constructor(mover: Mover, settings: Partial<AnimatorSettings> = {}) {
    this.#mover = checked(mover);
    this.setSettings(settings);
  }

  getSettings(): AnimatorSettings {
    return fromRust(this.#mover.raw.animation_settings());
  }

  /** Changes these settings from now on, and leaves the rest. */
  setSettings(changes: Partial<AnimatorSettings>): void {
    raise(
      this.#mover.raw.set_animation_settings(
        toRust(merge('settings', this.getSettings(), changes)),
      ),
    );
  }

  /** `idle`, `walk`, `run`, `jump`, `fall`, `land`, `crouch`, or the name of a motion or a move. */
  get state(): string {
    return moveName(this.#mover.raw.animation_state());
  }

  /** How far the mover has walked in all, in metres. What carries it does not count. */
  get distance(): number {
    return this.#mover.raw.distance_walked();
  }

  /** Its velocity over the ground, for blending: x is to its right, y up, and -z ahead. */
  getLocalVelocity<T extends Vector3 = Vector3>(target: T = fresh()): T {
    this.#mover.raw.local_velocity();
    return take(target);
  }
}

function checked(mover: Mover): Mover {
  if (mover instanceof Mover) return mover;
  throw mistake('mover', 'a Mover', mover);
}
