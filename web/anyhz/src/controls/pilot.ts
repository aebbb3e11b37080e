// What each input does to a mover, at its own time.

import type { Mover } from '../mover.js';

/** What controls drive: a mover, or anything that passes these on, such as a recorder. */
export type Driven = Pick<
  Mover,
  | 'time'
  | 'advanceTo'
  | 'steer'
  | 'setAim'
  | 'setJump'
  | 'setCrouch'
  | 'dash'
  | 'setButton'
  | 'getMoves'
> &
  Partial<Pick<Mover, 'level' | 'restores'>>;

/** One thing that a device did. A source is a key, a button or a finger, and holds one action. */
export type Input =
  | { type: 'hold'; source: unknown; action: string | null }
  | { type: 'look' | 'touchStick' | 'padStick' | 'padLook'; x: number; y: number }
  | { type: 'releaseAll' };

/** A stick or key that turns the view does so in steps of this many seconds, whatever the frames. */
const TURN_TICK = 0.004;

/** Just short of straight up, in radians, so that the view always has a direction on the level. */
export const MAX_PITCH = Math.PI / 2 - 0.001;

const ZERO = { x: 0, y: 0 };

export class Pilot {
  yaw = 0;
  pitch = 0;
  minPitch = -MAX_PITCH;
  maxPitch = MAX_PITCH;

  readonly #mover: Driven;
  readonly #turnSpeed: number;
  readonly #held = new Map<unknown, string>();
  readonly #stick = { x: 0, y: 0 };
  /** How fast the view turns to the right and down, as a share of the turn speed. */
  readonly #turn = { x: 0, y: 0 };
  #analogue = { touchStick: ZERO, padStick: ZERO, padLook: ZERO };
  readonly #aim = { x: 0, y: 0, z: -1 };
  /** The view that the mover was last told of. */
  readonly #told = { yaw: 0, pitch: 0 };

  constructor(mover: Driven, turnSpeed: number) {
    this.#mover = mover;
    this.#turnSpeed = turnSpeed;
  }

  /** Moves on to `time`, unless the mover is already past it. */
  advanceTo(time: number): void {
    const mover = this.#mover;
    if (this.yaw !== this.#told.yaw || this.pitch !== this.#told.pitch) this.#steer();
    if (this.#turn.x !== 0 || this.#turn.y !== 0) {
      // In whole nanoseconds, as the mover counts, so that rounding cannot skip or repeat a tick.
      const period = TURN_TICK * 1e9;
      const last = Math.floor(Math.round(time * 1e9) / period);
      for (let tick = Math.floor(Math.round(mover.time * 1e9) / period) + 1; tick <= last; tick++) {
        mover.advanceTo(tick * TURN_TICK);
        const angle = this.#turnSpeed * TURN_TICK;
        this.#look(this.#turn.x * angle, this.#turn.y * angle);
      }
    }
    mover.advanceTo(Math.max(time, mover.time));
  }

  apply(input: Input): void {
    if (input.type === 'look') return this.#look(input.x, input.y);
    if (input.type === 'hold') return this.#hold(input.source, input.action);
    if (input.type === 'releaseAll') {
      this.#analogue = { touchStick: ZERO, padStick: ZERO, padLook: ZERO };
      for (const source of this.#held.keys()) this.#hold(source, null);
    } else {
      this.#analogue[input.type] = input;
    }
    this.#readSticks();
  }

  /** The nearest pitch within its limits. */
  limited(pitch: number): number {
    return Math.max(this.minPitch, Math.min(this.maxPitch, pitch));
  }

  /** Tells a mover that has taken on another state which of these actions are really held. */
  remind(actions: Iterable<string>): void {
    for (const action of new Set(actions)) {
      if (action === 'dash') this.#mover.setButton(action, this.#isHeld(action));
      else this.#act(action, this.#isHeld(action));
    }
    this.#readSticks();
  }

  #hold(source: unknown, action: string | null): void {
    const changed = action ?? this.#held.get(source);
    if (changed === undefined) return;
    const wasHeld = this.#isHeld(changed);
    if (action === null) this.#held.delete(source);
    else this.#held.set(source, action);
    if (this.#isHeld(changed) !== wasHeld) this.#act(changed, !wasHeld);
  }

  #act(action: string, held: boolean): void {
    switch (action) {
      case 'forward':
      case 'back':
      case 'left':
      case 'right':
      case 'lookUp':
      case 'lookDown':
      case 'lookLeft':
      case 'lookRight':
        return this.#readSticks();
      case 'jump':
        return this.#mover.setJump(held);
      case 'crouch':
        return this.#mover.setCrouch(held);
      case 'dash':
        if (held && !this.#mover.getMoves().dash) this.#dash();
        return this.#mover.setButton(action, held);
      default:
        return this.#mover.setButton(action, held);
    }
  }

  #dash(): void {
    const { x, y } = this.#stick.x === 0 && this.#stick.y === 0 ? { x: 0, y: -1 } : this.#stick;
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    this.#mover.dash({ x: x * cos + y * sin, z: y * cos - x * sin });
  }

  #look(right: number, down: number): void {
    this.yaw -= right;
    this.pitch = this.limited(this.pitch - down);
    this.#steer();
  }

  #readSticks(): void {
    const { touchStick, padStick, padLook } = this.#analogue;
    this.#stick.x = this.#axis('left', 'right') + touchStick.x + padStick.x;
    this.#stick.y = this.#axis('forward', 'back') + touchStick.y + padStick.y;
    this.#turn.x = this.#axis('lookLeft', 'lookRight') + padLook.x;
    this.#turn.y = this.#axis('lookUp', 'lookDown') + padLook.y;
    this.#steer();
  }

  #steer(): void {
    const { yaw, pitch } = this;
    this.#told.yaw = yaw;
    this.#told.pitch = pitch;
    this.#aim.x = -Math.sin(yaw) * Math.cos(pitch);
    this.#aim.y = Math.sin(pitch);
    this.#aim.z = -Math.cos(yaw) * Math.cos(pitch);
    this.#mover.setAim(this.#aim);
    this.#mover.steer(this.#stick, yaw);
  }

  #axis(less: string, more: string): number {
    return Number(this.#isHeld(more)) - Number(this.#isHeld(less));
  }

  #isHeld(action: string): boolean {
    return [...this.#held.values()].includes(action);
  }
}
