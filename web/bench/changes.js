// The cost of a change to a level, with the frame that notices it, as the level grows.

import { Level, Mover } from 'anyhz';

const [REPEATS, ROUNDS] = [500, 9];
const v = (x, y, z) => ({ x, y, z });
const crate = (position) => ({ shape: 'box', size: v(1, 1, 1), position });

const CHANGES = {
  'no change': () => {},
  'add and remove': (level) => level.remove(level.add(crate(v(2, 0.5, 0)))),
  setEnabled: (level, n) => level.setEnabled(0, n % 2 === 1),
  moveTo: (level, n) => level.moveTo(0, { position: v(3, n % 2, 3) }, level.time, level.time + 1),
};

function micros(solids, change) {
  const level = new Level({ floor: 0, solids });
  const mover = new Mover({ level });
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = process.cpuUsage();
    for (let n = 0; n < REPEATS; n++) {
      change(level, n);
      mover.advance(1 / 60);
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / REPEATS;
  });
  level.dispose();
  return Number(rounds.toSorted((a, b) => a - b)[ROUNDS >> 1].toPrecision(2));
}

const grid = (count) =>
  Array.from({ length: count }, (_, n) =>
    crate(v(3 + 2 * (n % 300), 0.5, 3 + 2 * Math.floor(n / 300))),
  );
const [small, large] = [grid(100), grid(100_000)];
console.table(
  Object.entries(CHANGES).map(([name, change]) => {
    micros(small, change); // This gives the engine time to optimise.
    return {
      change: name,
      '100 solids (µs)': micros(small, change),
      '100,000 (µs)': micros(large, change),
    };
  }),
);
