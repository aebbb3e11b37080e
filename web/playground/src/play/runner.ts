// The rules of the game, which the player and each ghost all run by.

import { Arsenal, defaultTuning, Mover, type Driven, type MovesChanges } from 'anyhz';
import { level, LOOP, PAD, PIECES, START } from './course.js';

/** All the input that a runner takes. */
export type Inputs = Pick<
  Driven,
  'steer' | 'setAim' | 'setJump' | 'setCrouch' | 'dash' | 'setButton'
>;

/** Below this height, in metres, a body has left the yard for good. */
const ABYSS = -30;

/** How fast the jump pad throws a body up, in m/s. */
const PAD_SPEED = 19;

/** Within the loop, a body that keeps up this speed holds to it all the way round. */
const LOOPING = { upFromGround: true, dropOffSpeed: 3 };

const MOVES: MovesChanges = {
  airJump: true,
  slide: true,
  wallRun: true,
  wallJump: true,
  mantle: true,
  ladder: true,
  swim: true,
  grapple: { range: 40 },
};

export class Runner {
  /** The tuning that all of them have outside the loop. */
  static feel = defaultTuning();

  readonly mover = new Mover({ level, position: START, moves: MOVES });
  readonly arsenal = new Arsenal(this.mover, { grenadePeriod: 0.8 });

  constructor() {
    const { mover, arsenal } = this;
    PIECES.forEach(({ paint, solid }, index) => {
      if (paint === 'target') arsenal.setTarget(index, solid.position);
    });
    for (const type of ['pressed', 'released'] as const) {
      mover.on(type, ({ name }) => {
        if (name === 'fire') arsenal.setFiring(type === 'pressed');
        if (name === 'grenade') arsenal.setThrowing(type === 'pressed');
      });
    }
    mover.on('enteredZone', ({ layers }) => {
      if (layers & PAD) mover.setVelocity({ ...mover.getVelocity(), y: PAD_SPEED });
      if (layers & LOOP) mover.setTuning(LOOPING);
    });
    mover.on('leftZone', ({ layers }) => {
      const { upFromGround, dropOffSpeed } = Runner.feel;
      if (layers & LOOP) mover.setTuning({ upFromGround, dropOffSpeed });
    });
    mover.startTimer('watch', 1);
    mover.on('timerEnded', ({ name, position }) => {
      if (name !== 'watch') return;
      if (position.y < ABYSS) mover.teleport(START);
      mover.startTimer('watch', 1);
    });
  }
}
