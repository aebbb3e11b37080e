// Seeded crowds with the other features: on a train, tipped, rolled back and saved.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { play, v } from './support.js';

const SEEDS = [1, 2, 3, 4];
const END = 2;
const TRAIN = v(7, 1.5, -3);
const TIP = new Quaternion().setFromEuler(new Euler(2, 0, 0.7));

/**
 * Five in a pen walk at its middle, where a post appears, and a sixth drops on to one of them. The
 * pen may be turned by `rotation`, and go at `velocity`.
 */
function pen(seed, { rotation = new Quaternion(), velocity = v(0, 0, 0), spare = 0 } = {}) {
  MathUtils.seededRandom(seed);
  const between = (low, high) => low + (high - low) * MathUtils.seededRandom();
  const inWorld = (...place) => new Vector3(...place).applyQuaternion(rotation);
  const origin = (time) => new Vector3().addScaledVector(velocity, time);
  const box = (size, position) => ({ shape: 'box', size, position, rotation, velocity });
  const solids = [box(v(20, 1, 20), inWorld(0, -0.5, 0))];
  for (const side of [-5.5, 5.5]) {
    solids.push(box(v(1, 9, 12), inWorld(side, 4, 0)), box(v(12, 9, 1), inWorld(0, 4, side)));
  }
  const perch = solids.push(box(v(2, 0.1, 2), inWorld(0, 1.95, 0))) - 1;
  const level = new Level({ solids });
  // These use up numbers, as the movers of a game that has been played for a while have.
  for (let n = 0; n < spare; n++) new Mover({ level }).dispose();
  const make = (position) => {
    const mover = new Mover({ level, position, up: inWorld(0, 1, 0) });
    mover.setVelocity(velocity);
    return mover;
  };
  const movers = [0, 1, 2, 3, 4].map((n) => {
    const [angle, radius] = [1.25 * n + between(0, 0.5), between(2, 4)];
    const mover = make(inWorld(radius * Math.cos(angle), 0, radius * Math.sin(angle)));
    const walk = inWorld(-Math.cos(angle), 0, -Math.sin(angle)).multiplyScalar(between(0.2, 0.5));
    mover.setWalk(walk.applyQuaternion(mover.getOrientation(new Quaternion()).invert()));
    return mover;
  });
  movers.push(make(inWorld(0.6, 2, 0.1)));
  level.every(0.3, (time) => {
    if (time === 0.3) level.add(box(v(0.3, 1, 0.3), origin(time).add(inWorld(0, 0.5, 0))));
    if (time === 0.6) level.remove(perch);
    if (time === 1.2) level.remove(solids.length);
  });
  const places = () =>
    movers.map((mover) =>
      mover
        .getPosition(new Vector3())
        .sub(origin(level.time))
        .applyQuaternion(rotation.clone().invert()),
    );
  return { level, movers, places };
}

const WAYS = {
  'on the ground': {},
  'on a train': { velocity: TRAIN },
  tipped: { rotation: TIP },
  'on a tipped train': { velocity: TRAIN, rotation: TIP },
};

for (const [name, way] of Object.entries(WAYS)) {
  test(`a crowd ${name} has one checksum at any rate, rolled back and saved`, () => {
    for (const seed of SEEDS) {
      const { level, movers } = pen(seed, way);
      play(level, [], 0.9013, 144);
      const [kept, saved] = [movers.map((mover) => mover.clone()), level.save()];
      const { checksum } = play(level, [], END, 144);
      assert.equal(play(pen(seed, way).level, [], END, 7).checksum, checksum);

      movers.forEach((mover, n) => mover.copy(kept[n]));
      assert.equal(play(level, [], END, 30).checksum, checksum);

      const loaded = pen(seed, { ...way, spare: 3 }).level;
      loaded.restore(saved);
      assert.equal(play(loaded, [], END, 60).checksum, checksum);
    }
  });

  test(`a crowd ${name} does not overlap or escape`, () => {
    for (const seed of SEEDS) {
      const { level, places } = pen(seed, way);
      play(level, [], 1.15, 30, () => {
        const standing = places().filter(({ y }) => y < 0.5);
        for (const [n, one] of standing.entries()) {
          assert.ok(Math.abs(one.x) < 5 && Math.abs(one.z) < 5 && one.y > -0.01);
          for (const other of standing.slice(0, n)) assert.ok(one.distanceTo(other) > 0.79);
        }
      });
    }
  });
}

test('of 100 crowds on a train or tipped, 99 end within 2 cm of a plain one', () => {
  const [, ...ways] = Object.values(WAYS);
  const strays = Array.from({ length: 100 }, (_, n) => n + 1).filter((seed) => {
    const [plain, other] = [pen(seed), pen(seed, ways[seed % 3])].map(({ level, places }) => {
      level.advance(1.15);
      return places();
    });
    return plain.some((place, n) => place.distanceTo(other[n]) > 0.02);
  });
  assert.ok(strays.length <= 1, `these seeds do not: ${strays.join(', ')}`);
});
