// The size of each package's script, and the time from its import until it can be used.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const ROUNDS = 5;
const STARTS = {
  anyhz: 'new it.Mover().advance(1 / 60);',
  '@dimforge/rapier3d-compat': 'await it.init(); new it.World({ x: 0, y: 0, z: 0 }).step();',
};

function millis(url, start) {
  const input = `const before = process.cpuUsage();
    const it = await import('${url}');
    ${start}
    const { user, system } = process.cpuUsage(before);
    console.log((user + system) / 1000);`;
  return Number(
    execFileSync(process.execPath, ['--no-warnings', '--input-type=module'], { input }),
  );
}

console.table(
  Object.entries(STARTS).map(([name, start]) => {
    const url = import.meta.resolve(name);
    const rounds = Array.from({ length: ROUNDS }, () => millis(url, start));
    return {
      package: name,
      'gzipped (KB)': Math.round(gzipSync(readFileSync(new URL(url))).length / 1000),
      'start (ms)': Math.round(rounds.toSorted((a, b) => a - b)[ROUNDS >> 1]),
    };
  }),
);
