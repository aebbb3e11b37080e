// The settings that the playground shows. The body's size is left out, as engines keep it elsewhere.

import type { Handling } from 'anyhz';

export interface Setting {
  path: string;
  label: string;
  folder: string;
  /** The ends of its slider. */
  range?: [min: number, max: number];
  choices?: (string | boolean)[];
  /** The laws that read it, if not all do. */
  laws?: Handling['law'][];
  /** The setting that it follows while it is unset. */
  follows?: string;
  /** Whether it is a rate of decay, which Rust has a type for. */
  isRate?: boolean;
}

type Row = Omit<Setting, 'folder'>;

function handling(side: string): Row[] {
  const rows: Row[] = [
    { path: 'law', label: 'Law', choices: ['decay', 'approach', 'strafe'] },
    { path: 'speed', label: 'Speed, m/s', range: [0.5, 20] },
    {
      path: 'friction',
      label: 'Friction, /s',
      range: [0, 30],
      laws: ['decay', 'strafe'],
      isRate: true,
    },
    { path: 'pushback', label: 'Pushback, /s', range: [0, 40], laws: ['decay'], isRate: true },
    {
      path: 'idle',
      label: 'Idle friction, /s',
      range: [0, 30],
      laws: ['decay'],
      isRate: true,
      follows: `${side}.friction`,
    },
    {
      path: 'acceleration',
      label: 'Acceleration, m/s²',
      range: [0, 150],
      laws: ['approach', 'strafe'],
    },
    { path: 'braking', label: 'Braking, m/s²', range: [0, 150], laws: ['approach'] },
    { path: 'stopSpeed', label: 'Stop speed, m/s', range: [0, 8], laws: ['strafe'] },
  ];
  return rows.map((row) => ({ ...row, path: `${side}.${row.path}` }));
}

const FOLDERS: Record<string, Row[]> = {
  Ground: handling('ground'),
  Air: handling('air'),
  Jump: [
    { path: 'jumpHeight', label: 'Height, m', range: [0.1, 5] },
    { path: 'jumpCut', label: 'Kept on release', range: [0, 1] },
    { path: 'gravity', label: 'Gravity, m/s²', range: [1, 60] },
    { path: 'fallGravity', label: 'Fall gravity, m/s²', range: [1, 90], follows: 'gravity' },
    { path: 'glideTerminalVelocity', label: 'Glide fall, m/s', range: [0.5, 50] },
  ],
  Dash: [
    { path: 'dashSpeed', label: 'Speed, m/s', range: [0, 60] },
    { path: 'dashCooldown', label: 'Cooldown, s', range: [0, 3] },
  ],
  More: [
    { path: 'jumpBuffer', label: 'Jump buffer, s', range: [0, 0.5] },
    { path: 'coyoteTime', label: 'Coyote time, s', range: [0, 0.5] },
    { path: 'terminalVelocity', label: 'Fastest fall, m/s', range: [1, 100] },
    { path: 'fallBrake', label: 'Fall brake, /s', range: [0, 40], isRate: true },
    { path: 'stepHeight', label: 'Step height, m', range: [0, 1] },
    { path: 'maxSlopeDegrees', label: 'Steepest slope, °', range: [0, 89] },
    { path: 'rampLift', label: 'Ramps give lift', choices: [false, true] },
    { path: 'lookPeriod', label: 'Look period, s', range: [0.001, 0.05] },
  ],
};

export const SETTINGS: Setting[] = Object.entries(FOLDERS).flatMap(([folder, rows]) =>
  rows.map((row) => ({ ...row, folder })),
);
