// A mover with its figure, its roll and its strike.

import { Animator, expDecay, Motion, Mover, type Level } from 'anyhz';
import * as THREE from 'three';
import { CLIPS } from './clips.js';
import { buildFigure } from './figure.js';

/** The metres that one cycle of the run covers, and how far a blade reaches. */
const [STRIDE, REACH] = [3.6, 2];

/** How long a blade can hit for, from its clip's mark, in seconds. */
const BLADE = 0.1;

/** The tuning of one who has been knocked down. */
const HELPLESS = { face: 'held', ground: { speed: 0 }, air: { speed: 0 }, jumpHeight: 0 } as const;

/** How fast one animation gives way to the next, per second. */
const FADE = 18;

const [ROLL, STRIKE] = [
  Motion.fromClip(CLIPS.roll, buildFigure('white'), { root: 'Hips' }),
  Motion.fromClip(CLIPS.strike, buildFigure('white'), { root: 'Hips', marks: { hit: 0.28 } }),
];

export class Character {
  readonly mover: Mover;
  readonly model: THREE.Object3D;
  readonly #animator: Animator;
  readonly #mixer: THREE.AnimationMixer;
  readonly #actions = new Map<string, THREE.AnimationAction>();
  #posedAt = -Infinity;

  constructor(
    level: Level,
    position: THREE.Vector3,
    { colour, speed }: { colour: string; speed: number },
  ) {
    const tuning = {
      face: 'walk',
      ground: { speed },
      air: { speed },
      jumpHeight: 1.5,
      glideTerminalVelocity: 50,
    } as const;
    this.mover = new Mover({ level, position, tuning });
    this.mover.on('marked', () => this.mover.startTimer('blade', BLADE));
    this.mover.on('timerEnded', ({ name }) => {
      if (name === 'down') this.mover.setTuning(tuning);
    });
    this.model = buildFigure(colour);
    this.#animator = new Animator(this.mover);
    this.#mixer = new THREE.AnimationMixer(this.model);
    for (const [name, clip] of Object.entries({ ...CLIPS, roll: ROLL.clip, strike: STRIKE.clip })) {
      this.#actions.set(name, this.#mixer.clipAction(clip).play());
    }
  }

  get isBusy(): boolean {
    return this.mover.motionName !== null || this.#isDown;
  }

  get #isDown(): boolean {
    return this.mover.getTimer('down') !== null;
  }

  roll(): void {
    if (!this.isBusy && this.mover.isGrounded) this.mover.playMotion(ROLL);
  }

  /** Leaps to just short of a `target`, if there is one. */
  strike(target: Character | null): void {
    const { mover } = this;
    if (this.isBusy || !mover.isGrounded) return;
    const way = target && this.#wayTo(target);
    if (way) mover.yaw = Math.atan2(-way.x, -way.z);
    mover.playMotion(STRIKE);
    if (way)
      mover.warpMotion(way.setLength(Math.max(0, way.length() - 1)).add(mover.getPosition()));
  }

  /** If its blade is out, knocks down those in front for some `seconds`, and says if there were any. */
  hit(others: Character[], seconds: number): boolean {
    if (this.mover.getTimer('blade') === null) return false;
    const struck = others.filter((other) => {
      const way = this.#wayTo(other);
      const isReached = way.length() < REACH && way.dot(this.mover.getForward()) > 0;
      return isReached && !other.#isDown && other.mover.motionName !== 'roll';
    });
    for (const other of struck) {
      other.mover.stopMotion();
      other.mover.stopTimer('blade');
      other.mover.setTuning(HELPLESS);
      other.mover.addImpulse(this.#wayTo(other).setY(0).setLength(5).setY(4));
      other.mover.startTimer('down', seconds);
    }
    return struck.length > 0;
  }

  /** The nearest of these that is on its feet, within some metres. */
  nearest(others: Character[], within: number): Character | null {
    const distance = (other: Character): number => this.#wayTo(other).length();
    const near = others.filter((other) => !other.#isDown && distance(other) < within);
    return near.sort((a, b) => distance(a) - distance(b))[0] ?? null;
  }

  /** Every animation is set by the body's own clock, or by how far it has walked. */
  pose(): void {
    const { mover } = this;
    const { state, distance } = this.#animator;
    const shown = this.#isDown ? 'down' : ({ walk: 'run', fall: 'jump' }[state] ?? state);
    const dt = Math.min(1, Math.abs(mover.time - this.#posedAt));
    this.#posedAt = mover.time;
    for (const [name, action] of this.#actions) {
      const { duration } = action.getClip();
      action.weight = expDecay(action.weight, Number(name === shown), FADE, dt);
      if (name === mover.motionName) action.time = mover.motionTime ?? 0;
      else if (name === 'run') action.time = ((distance / STRIDE) % 1) * duration;
      else if (name === 'idle') action.time = mover.time % duration;
    }
    this.#mixer.update(0);
    mover.place(this.model);
  }

  #wayTo(other: Character): THREE.Vector3 {
    return other.mover.getPosition(new THREE.Vector3()).sub(this.mover.getPosition());
  }
}
