// What each input does to a mover, at its own time.

import type { OrbitCamera } from '../followers.js';
import type { Mover } from '../mover.js';
import { rotate } from '../rotation.js';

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
  Partial<
    Pick<Mover, 'level' | 'restores' | 'yaw' | 'getTuning' | 'getOrientation' | 'getDestination'>
  >;

/** One thing that a device did. A source is a key, a button or a finger, and holds one action. */
export type Input =
  | { type: 'hold'; source: unknown; action: string | null }
  | { type: 'look' | 'touchStick' | 'padStick' | 'padLook'; x: number; y: number }
  | { type: 'releaseAll' };

/** A stick or key that turns the view does so in steps of this many seconds, whatever the frames. */
export const TURN_TICK = 0.004;

/** Just short of straight up, in radians, so that the view always has a direction on the level. */
export const MAX_PITCH = Math.PI / 2 - 0.001;

const ZERO = { x: 0, y: 0 };

export class Pilot {
  minPitch = -MAX_PITCH;
  maxPitch = MAX_PITCH;
  isPaused = false;
  /** Has its devices report what is still held, after a pause. */
  resume?: () => void;
  /** All that its devices can hold. */
  readonly actions = new Set<string>();

  readonly #mover: Driven;
  readonly #turnSpeed: number;
  readonly #camera: OrbitCamera | null;
  readonly #view = { yaw: 0, pitch: 0 };
  readonly #orientation = { x: 0, y: 0, z: 0, w: 1 };
  readonly #held = new Map<unknown, string>();
  readonly #stick = { x: 0, y: 0 };
  /** How fast the view turns to the right and down, as a share of the turn speed. */
  readonly #turn = { x: 0, y: 0 };
  #analogue = { touchStick: ZERO, padStick: ZERO, padLook: ZERO };
  readonly #aim = { x: 0, y: 0, z: -1 };
  /** The yaw that the mover was last told of, and whether the view has been set since. */
  #toldYaw = 0;
  #isViewSet = false;
  /** How often the mover had been restored when it was last told of all that is held. */
  #restores: number | undefined;

  constructor(mover: Driven, turnSpeed: number, camera: OrbitCamera | null) {
    this.#camera = camera;
    this.#restores = mover.restores;
    this.#mover = mover;
    this.#turnSpeed = turnSpeed;
  }

  get view(): { readonly yaw: number; readonly pitch: number } {
    return this.#camera ?? this.#view;
  }

  /** Turns the view to these angles, as far as its limits allow. */
  setView(yaw: number, pitch: number): void {
    const limited = Math.max(this.minPitch, Math.min(this.maxPitch, pitch));
    this.#camera?.turn(yaw - this.#camera.yaw, limited - this.#camera.pitch);
    this.#isViewSet ||= yaw !== this.#view.yaw || limited !== this.#view.pitch;
    this.#view.yaw = yaw;
    this.#view.pitch = limited;
  }

  /** Before the mover advances. */
  begin(): void {
    if (this.#restores !== this.#mover.restores) this.#remind();
    if (this.#isViewSet) this.#steer();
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

  /** Tells a mover that has taken on another state which actions are really held. */
  #remind(): void {
    this.#restores = this.#mover.restores;
    for (const action of this.actions) {
      if (action === 'dash') this.#mover.setButton(action, this.#isHeld(action));
      else this.#act(action, this.#isHeld(action));
    }
    this.#readSticks();
  }

  /** The view also turns by itself: with a stick, a camera's swing, and the body's up. */
  tick(): void {
    const angle = this.#turnSpeed * TURN_TICK;
    const { x, y, z } = this.#orientation;
    const now = this.#mover.getOrientation?.(this.#orientation) ?? this.#orientation;
    if (this.#turn.x !== 0 || this.#turn.y !== 0)
      this.#look(this.#turn.x * angle, this.#turn.y * angle);
    else if (this.view.yaw !== this.#toldYaw) this.#steer();
    else if (now.x !== x || now.y !== y || now.z !== z) this.#point();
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
    const isIdle = this.#stick.x === 0 && this.#stick.y === 0;
    const { x, y } = isIdle ? { x: 0, y: -1 } : this.#stick;
    const turns = (this.#mover.getTuning?.().face ?? 'held') !== 'held';
    const { yaw = this.view.yaw } = isIdle && turns ? this.#mover : this.view;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    this.#mover.dash({ x: x * cos + y * sin, z: y * cos - x * sin });
  }

  #look(right: number, down: number): void {
    this.setView(this.view.yaw - right, this.view.pitch - down);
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
    this.#toldYaw = this.view.yaw;
    this.#isViewSet = false;
    this.#point();
    // A mover that walks to a point is left to it until the player walks.
    const isIdle = this.#stick.x === 0 && this.#stick.y === 0;
    if (!isIdle || !this.#mover.getDestination?.()) this.#mover.steer(this.#stick, this.#toldYaw);
  }

  #point(): void {
    const { yaw, pitch } = this.view;
    this.#aim.x = -Math.sin(yaw) * Math.cos(pitch);
    this.#aim.y = Math.sin(pitch);
    this.#aim.z = -Math.cos(yaw) * Math.cos(pitch);
    this.#mover.setAim(rotate(this.#aim, this.#orientation));
  }

  #axis(less: string, more: string): number {
    return Number(this.#isHeld(more)) - Number(this.#isHeld(less));
  }

  #isHeld(action: string): boolean {
    return [...this.#held.values()].includes(action);
  }
}
