// The player, and the ghosts that replay the player's input.

import type { Driven, Horizontal, Moves, Stick, Tuning } from 'anyhz';
import { Quaternion, Vector3 } from 'three';
import { movesOf } from '../feel.js';
import { LOOP, PLANET, START } from './course.js';
import { ExactGhost, type Ghost } from './ghost.js';
import { Runner } from './runner.js';
import { OWN_MOVES, UsualGhost } from './usual-ghost.js';

/** Every frame at a slow rate is also one at the fast, so at that beat the two can be compared. */
export const [SLOW, FAST] = [30, 240];

/** Inputs that stand in for a player's. */
export type Script = [seconds: number, act: (race: Race) => void][];

/** Where one ghost was at the last two beats. */
export class Lane {
  readonly before = new Vector3();
  readonly after = new Vector3();
  readonly orientation = new Quaternion();
  /** Whether it is waiting for the end of a move that it cannot follow. */
  isResting = false;
  readonly #ghost: Ghost;
  readonly #log: { time: number; act: (ghost: Ghost) => void }[] = [];

  constructor(ghost: Ghost) {
    this.#ghost = ghost;
    this.before.copy(ghost.mover.getPosition(this.after));
  }

  record(time: number, act: (ghost: Ghost) => void): void {
    this.#log.push({ time, act });
  }

  /** Plays a beat in frames of `stride`. All three are counted in frames at the fast rate. */
  playBeat(from: number, to: number, stride: number): void {
    for (let frame = from + stride; frame <= to; frame += stride) {
      const end = frame / FAST;
      while (this.#log.length > 0 && this.#log[0].time < end) {
        const [{ time, act }] = this.#log.splice(0, 1);
        this.#ghost.prepare(time);
        act(this.#ghost);
      }
      this.#ghost.finish(end);
    }
    this.before.copy(this.after);
    this.#ghost.mover.getPosition(this.after);
    this.#ghost.mover.getOrientation(this.orientation);
  }
}

/** Controls drive this as they would a mover, and it passes each input to all five. */
export class Race implements Driven {
  readonly player = new ExactGhost();
  readonly usual: [slow: Lane, fast: Lane];
  readonly exact: [slow: Lane, fast: Lane];
  /** Called when every ghost has reached another beat. */
  onBeat = (): void => {};
  onRegroup = (): void => {};
  /** The player's moves and places that per-frame code here lacks. */
  readonly doing = new Set<string>();

  readonly #usualGhosts = [new UsualGhost(), new UsualGhost()];
  readonly #lanes: Lane[];
  #slow = SLOW;
  /** The last beat, in frames at the fast rate. */
  #beat = 0;
  #script: Script = [];

  constructor() {
    this.usual = [new Lane(this.#usualGhosts[0]), new Lane(this.#usualGhosts[1])];
    this.exact = [new Lane(new ExactGhost()), new Lane(new ExactGhost())];
    this.#lanes = [...this.usual, ...this.exact];
    for (const type of ['moveStarted', 'moveEnded'] as const) {
      this.player.mover.on(type, ({ name }) => {
        if (OWN_MOVES.includes(name)) return;
        this.doing[type === 'moveStarted' ? 'add' : 'delete'](name);
        this.#recall(this.usual);
      });
    }
    for (const type of ['enteredZone', 'leftZone'] as const) {
      this.player.mover.on(type, ({ layers }) => {
        if (!(layers & (PLANET | LOOP))) return;
        this.doing[type === 'enteredZone' ? 'add' : 'delete'](layers & LOOP ? 'loop' : 'planet');
        this.#recall(this.usual);
      });
    }
    this.regroup();
  }

  get time(): number {
    return this.player.mover.time;
  }

  /** How far the player's clock is past the last beat, as a share of one. */
  get phase(): number {
    return (this.time - this.#beat / FAST) * this.#slow;
  }

  /** The frame rate of the slow ghosts, which must divide the fast. */
  get slow(): number {
    return this.#slow;
  }

  set slow(hz: number) {
    this.#slow = hz;
    this.regroup();
  }

  set isConstant(isConstant: boolean) {
    for (const ghost of this.#usualGhosts) ghost.isConstant = isConstant;
  }

  setTuning(tuning: Tuning): void {
    this.player.mover.setTuning((Runner.feel = tuning));
    this.player.mover.setMoves(movesOf(tuning));
    this.regroup();
  }

  /** Plays a script from the start of the course. */
  perform(script: Script): void {
    this.player.mover.teleport(START);
    this.regroup();
    this.#script = script.map(([seconds, act]) => [this.time + seconds, act]);
  }

  advanceTo(time: number): void {
    while (this.#script.length > 0 && this.#script[0][0] < time) {
      const [[due, act]] = this.#script.splice(0, 1);
      this.player.mover.advanceTo(due);
      act(this);
    }
    this.player.mover.advanceTo(time);
    for (const length = FAST / this.#slow; (this.#beat + length) / FAST < this.time;) {
      const [from, to] = [this.#beat, (this.#beat += length)];
      for (const [slow, fast] of [this.usual, this.exact]) {
        slow.playBeat(from, to, length);
        fast.playBeat(from, to, 1);
      }
      this.onBeat();
    }
  }

  /** Brings the ghosts back to the player, with the player's tuning. */
  regroup(): void {
    this.#recall(this.#lanes);
    this.onRegroup();
  }

  getMoves(): Moves {
    return this.player.mover.getMoves();
  }

  steer({ x, y }: Stick, yaw: number): void {
    this.#give((ghost) => ghost.steer({ x, y }, yaw));
  }

  setJump(held: boolean): void {
    this.#give((ghost) => ghost.setJump(held));
  }

  setCrouch(held: boolean): void {
    this.#give((ghost) => ghost.setCrouch(held));
  }

  dash({ x, z }: Horizontal): void {
    this.#give((ghost) => ghost.dash({ x, z }));
  }

  setButton(name: string, held: boolean): void {
    if (name !== 'regroup') this.#give((ghost) => ghost.setButton(name, held));
    else if (held) this.regroup();
  }

  /** The view is not at the eye, so the controls' aim is passed over for `aim`'s. */
  setAim(): void {}

  aim({ x, y, z }: Vector3): void {
    this.#give((ghost) => ghost.setAim({ x, y, z }));
  }

  #recall(lanes: Lane[]): void {
    const [player, isBusy] = [this.player.mover.clone(), this.doing.size > 0];
    for (const lane of lanes) {
      lane.record(this.time, (ghost) => {
        ghost.join(player);
        lane.isResting = isBusy && ghost instanceof UsualGhost;
      });
    }
  }

  #give(act: (ghost: Ghost) => void): void {
    act(this.player);
    for (const lane of this.#lanes) lane.record(this.time, act);
  }
}
