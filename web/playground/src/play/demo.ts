// A short run that shows the point: a loop of dashes, glides and turns in the air.

import type { Race, Script } from './race.js';

const walk =
  (x: number, y: number) =>
  (race: Race): void =>
    race.steer({ x, y }, 0);
const jump =
  (held: boolean) =>
  (race: Race): void =>
    race.setJump(held);
const dash =
  (x: number, z: number) =>
  (race: Race): void =>
    race.dash({ x, z });

export const SCRIPT: Script = [
  [0, walk(0, 0)],
  [0, jump(false)],
  [0.3, walk(-0.6, -1)],
  [0.5, jump(true)],
  [0.52, dash(-0.45, -1)],
  [0.85, walk(1, -0.5)],
  [1.3, jump(false)],
  [1.7, jump(true)],
  [1.8, walk(0.6, 1)],
  [2.3, jump(false)],
  [2.6, jump(true)],
  [2.62, dash(-0.5, 1)],
  [2.8, walk(-1, -0.2)],
  [3.2, walk(0, 0)],
  [3.4, jump(false)],
];
