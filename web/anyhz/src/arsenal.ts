import { flag, mistake, vector, whole } from './check.js';
import type { ArsenalSettings } from './generated.js';
import { Mover } from './mover.js';
import { fromRust, merge, toRust } from './settings.js';
import { fresh, type Vector3 } from './vector.js';
import { raise, take } from './wasm.js';

export type { ArsenalSettings };

/**
 * A mover's hitscan gun, and its grenade whose blast throws it. They point where it aims, run
 * within its frames, are copied with it, and tell its listeners of each `shot`, `bounced`,
 * `exploded` and `health`.
 */
export class Arsenal {
  readonly #mover: Mover;

  constructor(mover: Mover, settings: Partial<ArsenalSettings> = {}) {
    if (!(mover instanceof Mover)) throw mistake('mover', 'a Mover', mover);
    this.#mover = mover;
    this.setSettings(settings);
  }

  getSettings(): ArsenalSettings {
    return fromRust(this.#mover.raw.weapon_settings());
  }

  /** Changes these settings from now on, and leaves the rest. */
  setSettings(changes: Partial<ArsenalSettings>): void {
    raise(
      this.#mover.raw.set_weapon_settings(toRust(merge('settings', this.getSettings(), changes))),
    );
  }

  /** Holds or releases the gun's trigger. */
  setFiring(held: boolean): void {
    this.#mover.raw.set_firing(flag('held', held));
  }

  /** Holds or releases the launcher's trigger. */
  setThrowing(held: boolean): void {
    this.#mover.raw.set_throwing(flag('held', held));
  }

  /** Makes one of the level's solids a target, which blasts reach at `centre`. */
  setTarget(solid: number, centre: Readonly<Vector3>): void {
    const { x, y, z } = vector('centre', centre);
    raise(this.#mover.raw.set_target(whole('solid', solid), x, y, z));
  }

  /** How far the launcher has cooled down, from 0 to 1. */
  get grenadeCharge(): number {
    return this.#mover.raw.grenade_charge();
  }

  /** Where one of the grenades in flight is, counting from zero, or `null` past the last. */
  getGrenade<T extends Vector3 = Vector3>(index: number, target?: T): T | null {
    return this.#mover.raw.grenade(whole('index', index)) ? take(target ?? fresh<T>()) : null;
  }
}
