import type { Horizontal, Mover, Stick, Vector3 } from 'anyhz';
import { Runner, type Inputs } from './runner.js';

/** Something that replays the player's input in frames of its own. */
export interface Ghost extends Inputs {
  readonly mover: Mover;
  /** Makes ready for an input that came at `time`, within the coming frame. */
  prepare(time: number): void;
  /** Runs the rest of a frame, which ends at `time`. */
  finish(time: number): void;
  /** Takes the place that the player had. */
  join(player: Mover): void;
}

/** A mover, given each input at its own time. */
export class ExactGhost extends Runner implements Ghost {
  prepare(time: number): void {
    this.mover.advanceTo(time);
  }

  finish(time: number): void {
    this.mover.advanceTo(time);
  }

  join(player: Mover): void {
    this.mover.copy(player, { level: false });
  }

  steer(stick: Stick, yaw: number): void {
    this.mover.steer(stick, yaw);
  }

  setJump(held: boolean): void {
    this.mover.setJump(held);
  }

  setCrouch(held: boolean): void {
    this.mover.setCrouch(held);
  }

  dash(direction: Horizontal): void {
    this.mover.dash(direction);
  }

  setButton(name: string, held: boolean): void {
    this.mover.setButton(name, held);
  }

  setAim(direction: Vector3): void {
    this.mover.setAim(direction);
  }
}
