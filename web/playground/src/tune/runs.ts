// The three plots, each run by a real mover on a level floor.

import { Level, Mover, type TuningChanges, type Vector3 } from 'anyhz';
import type { Curve } from '../plot.js';

const [AHEAD, BACK, STILL] = [1, -1, 0].map((x) => ({ x, z: 0 }));
const [SAMPLES, LONGEST, DASH_TIME] = [120, 10, 1.5];

/** Slower than this, in m/s, a body has stopped. */
const STOPPED = 0.01;

const level = new Level({ floor: 0 });

export interface Plotted {
  curves: Curve[];
  caption: string;
}

interface Sample {
  time: number;
  position: Vector3;
  velocity: Vector3;
}

export function jumps(tuning: TuningChanges): Plotted {
  const paths = (['apex', 'start', 'never'] as const).map((release) => {
    const start = (): Mover => {
      const mover = running(tuning);
      mover.setJump(true);
      mover.advance(0.05);
      if (release === 'start') mover.setJump(false);
      if (release === 'apex') mover.on('apex', () => mover.setJump(false));
      return mover;
    };
    return trace(start, (mover) => mover.isGrounded);
  });
  const [full, tap, held] = paths.map((path) => {
    const { time, position, velocity } = path[path.length - 1];
    const [isDown, isRising] = [time < LONGEST, time >= LONGEST && velocity.y > 0];
    const top = Math.max(0, ...path.map(({ position }) => position.y));
    const [far, high] = [metres(position.x), metres(top)];
    return { far: isDown ? far : `over ${far}`, high: isRising ? `over ${high}` : high, isDown };
  });
  const cutShort =
    full.isDown && tap.isDown && held.isDown
      ? ''
      : ` The plot stops at ${LONGEST} s, still in the air.`;
  return {
    curves: paths.map((path) => [
      [0, ...path.map(({ position }) => position.x)],
      [0, ...path.map(({ position }) => position.y)],
    ]),
    caption: `A full jump is ${full.high} high and ${full.far} long. A tap rises ${tap.high}, and a glide carries ${held.far}.${cutShort}`,
  };
}

export function stops(tuning: TuningChanges): Plotted {
  const [released, reversed] = [STILL, BACK].map((walk) => {
    const start = (): Mover => {
      const mover = running(tuning);
      mover.setWalk(walk);
      return mover;
    };
    return trace(start, (mover) => mover.getVelocity().x < STOPPED);
  });
  const tell = (path: Sample[]): string => {
    const { time, position } = path[path.length - 1];
    return `${metres(position.x)} ${time < LONGEST ? `and ${time.toFixed(2)} s` : `in ${LONGEST} s, and more`}`;
  };
  return {
    curves: [released, reversed].map((path) => [
      path.map((at) => at.position.x),
      path.map((at) => at.velocity.x),
    ]),
    caption: `Letting go takes ${tell(released)}. Holding back takes ${tell(reversed)}.`,
  };
}

export function dashes(tuning: TuningChanges): Plotted {
  const holds = [
    [STILL, false],
    [AHEAD, false],
    [BACK, false],
    [STILL, true],
  ] as const;
  const curves = holds.map(([walk, jump]): Curve => {
    const mover = new Mover({ level, tuning });
    mover.setJump(jump);
    mover.dash(AHEAD);
    mover.setWalk(walk);
    const path = sample(mover, DASH_TIME);
    return [path.map(({ time }) => time), path.map(({ position }) => position.x)];
  });
  const [alone, ahead, back, jumping] = curves.map(([, x]) => metres(Math.max(...x)));
  return {
    curves,
    caption: `In ${DASH_TIME} s it reaches ${alone}: ${ahead} with forward held, ${back} with back, and ${jumping} with jump.`,
  };
}

function running(tuning: TuningChanges): Mover {
  const mover = new Mover({ level, tuning });
  mover.setVelocity({ x: mover.getTuning().ground.speed, y: 0, z: 0 });
  mover.setWalk(AHEAD);
  return mover;
}

/** One run finds the end, in steps that shrink to a nanosecond, and a second is sampled up to it. */
function trace(start: () => Mover, isOver: (mover: Mover) => boolean): Sample[] {
  const [reached, scout] = [start(), start()];
  for (let step = 0.01; step > 1e-9 && reached.time < LONGEST;) {
    scout.copy(reached).advance(step);
    if (isOver(scout)) step /= 2;
    else reached.copy(scout);
  }
  return sample(start(), reached.time);
}

function sample(mover: Mover, end: number): Sample[] {
  const start = mover.time;
  return Array.from({ length: SAMPLES + 1 }, (_, n) => {
    mover.advanceTo(start + ((end - start) * n) / SAMPLES);
    return { time: mover.time, position: mover.getPosition(), velocity: mover.getVelocity() };
  });
}

function metres(length = 0): string {
  return `${length.toFixed(2)}\u00a0m`;
}
