// The usual controller: read the input, update the velocity by `dt`, then move and slide.

import {
  feels,
  type Handling,
  type Horizontal,
  type Mover,
  type Stick,
  type TuningChanges,
} from 'anyhz';
import { MathUtils, Vector3 } from 'three';
import { ExactGhost } from './ghost.js';

/** With these, a mover keeps whatever velocity it is given, and so is only a move-and-slide. */
const COASTING = { law: 'decay', friction: 0, pushback: 0, idle: 0 } as const;
const SLIDING: TuningChanges = {
  gravity: 0,
  rampLift: false,
  fallGravity: null,
  jumpHeight: 0,
  terminalVelocity: 10_000,
  ground: COASTING,
  air: COASTING,
};

const PLAIN = feels().default;

/** The ready-made moves that this code has too. */
export const OWN_MOVES = ['airJump', 'hop'];

/** The frame rate that a per-frame constant is right at. */
const TUNED_AT = 60;

const UP = new Vector3(0, 1, 0);
const [velocity, level, gap, floor] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

export class UsualGhost extends ExactGhost {
  /** Whether friction is one constant for each frame, and not scaled by its length. */
  isConstant = false;

  #tuning = PLAIN.tuning;
  #moves = PLAIN.moves;
  #airJumps = 0;
  readonly #walk = new Vector3();
  readonly #dash = new Vector3();
  #isJumpHeld = false;
  #canCut = false;
  #pressedAt = -Infinity;
  #groundedAt = -Infinity;
  #dashedAt = -Infinity;

  override prepare(): void {}

  override join(player: Mover): void {
    this.#tuning = player.getTuning();
    this.#moves = player.getMoves();
    this.#pressedAt = this.#groundedAt = -Infinity;
    this.#dashedAt = player.time - player.dashCharge * this.#tuning.dashCooldown;
    this.#dash.setScalar(0);
    this.mover.copy(player, { level: false }).setWalk(this.#dash);
    this.mover.setJump(false);
    this.mover.setMoves(PLAIN.moves);
    this.mover.setTuning(SLIDING);
  }

  override steer({ x, y }: Stick, yaw: number): void {
    this.#walk.set(x, 0, y).clampLength(0, 1).applyAxisAngle(UP, yaw);
  }

  override setJump(held: boolean): void {
    if (held && !this.#isJumpHeld) this.#pressedAt = this.mover.time;
    this.#isJumpHeld = held;
  }

  override dash({ x, z }: Horizontal): void {
    if (this.mover.time - this.#dashedAt < this.#tuning.dashCooldown) return;
    this.#dashedAt = this.mover.time;
    this.#dash.set(x, 0, z).setLength(this.#tuning.dashSpeed);
  }

  override finish(time: number): void {
    const { mover } = this;
    const dt = time - mover.time;
    mover.getVelocity(velocity).sub(mover.getGroundVelocity(floor)).add(this.#dash);
    this.#dash.setScalar(0);
    this.#jump();
    const isGrounded = mover.isGrounded && velocity.y <= 0;
    this.#run(isGrounded, dt);
    if (!isGrounded) this.#fall(dt);
    mover.setVelocity(velocity.add(floor));
    mover.advanceTo(time);
  }

  #jump(): void {
    const { time, isGrounded } = this.mover;
    const { gravity, jumpHeight, jumpBuffer, jumpCut, coyoteTime } = this.#tuning;
    const { airJump, hop } = this.#moves;
    if (isGrounded) [this.#groundedAt, this.#airJumps] = [time, 0];
    const isWanted =
      time - this.#pressedAt <= jumpBuffer || (hop && isGrounded && this.#isJumpHeld);
    const hasFooting = time - this.#groundedAt <= coyoteTime;
    if (isWanted && (hasFooting || this.#airJumps++ < (airJump?.count ?? 0))) {
      velocity.y = Math.sqrt(2 * gravity * (airJump && !hasFooting ? airJump.height : jumpHeight));
      this.#pressedAt = this.#groundedAt = -Infinity;
      this.#canCut = true;
    } else if (this.#canCut && !this.#isJumpHeld) {
      if (velocity.y > 0) velocity.y *= jumpCut;
      this.#canCut = false;
    }
  }

  #run(isGrounded: boolean, dt: number): void {
    const { ground, air, crouchSpeedScale } = this.#tuning;
    const handling = isGrounded ? ground : air;
    const speed = handling.speed * (isGrounded && this.mover.isCrouching ? crouchSpeedScale : 1);
    level.copy(velocity).setY(0);
    gap.copy(this.#walk).multiplyScalar(speed).sub(level);
    if (handling.law === 'strafe') {
      this.#strafe(handling, speed, dt);
    } else if (handling.law === 'approach') {
      const rate = this.#walk.lengthSq() > 0 ? handling.acceleration : handling.braking;
      velocity.add(gap.clampLength(0, rate * this.#span(dt)));
    } else {
      velocity.addScaledVector(gap, this.#share(this.#rate(handling), dt));
    }
  }

  #strafe({ friction, stopSpeed, acceleration }: Handling, speed: number, dt: number): void {
    const loss = Math.max(level.length(), stopSpeed) * this.#share(friction, dt);
    level.setLength(Math.max(0, level.length() - loss));
    const push = this.#walk.length();
    const room = speed * push - level.dot(gap.copy(this.#walk).normalize());
    level.addScaledVector(gap, MathUtils.clamp(room, 0, acceleration * push * this.#span(dt)));
    velocity.set(level.x, velocity.y, level.z);
  }

  #rate({ friction, pushback, idle }: Handling): number {
    if (this.#walk.lengthSq() === 0) return idle ?? friction;
    const along = level.lengthSq() === 0 ? 1 : level.dot(this.#walk) / level.length();
    return pushback + (friction - pushback) * Math.max(0, along);
  }

  #fall(dt: number): void {
    const { fallGravity, glideTerminalVelocity, terminalVelocity, fallBrake } = this.#tuning;
    const gravity = (velocity.y > 0 ? null : fallGravity) ?? this.#tuning.gravity;
    const limit = -(this.#isJumpHeld ? glideTerminalVelocity : terminalVelocity);
    if (velocity.y > limit) velocity.y = Math.max(limit, velocity.y - gravity * dt);
    else velocity.y += (limit - velocity.y) * this.#share(fallBrake, dt);
  }

  /** The weight of a lerp. */
  #share(rate: number, dt: number): number {
    return Math.min(1, rate * this.#span(dt));
  }

  /** The seconds that steering takes a frame to last. */
  #span(dt: number): number {
    return this.isConstant ? 1 / TUNED_AT : dt;
  }
}
