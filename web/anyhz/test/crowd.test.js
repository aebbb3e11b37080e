// Movers that their level advances together.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { atEveryRate, near, play, v } from './support.js';

/** Two that walk at each other along x. */
function pair(more) {
  const level = new Level({ floor: 0 });
  const movers = [-3, 3].map((x) => new Mover({ level, position: v(x, 0, 0), ...more }));
  movers.forEach((mover, n) => mover.setWalk({ x: n ? -1 : 1, z: 0 }));
  return { level, movers };
}

/** Six that walk to the middle, and are made in this order. */
function ring(order) {
  const [level, movers] = [new Level({ floor: 0 }), []];
  for (const n of order) {
    movers[n] = new Mover({ level, position: v((3 + n / 4) * Math.cos(n), 0, 3 * Math.sin(n)) });
    movers[n].walkTo(v(0, 0, 0));
  }
  return { level, movers };
}

const checksums = (movers) => movers.map((mover) => mover.checksum);

test('two that meet head on stop face to face, and each knows the other', () => {
  const places = atEveryRate((hz) => {
    const { level, movers } = pair();
    play(level, [], 2, hz);
    assert.equal(level.getMover(movers[0].getWall().solid), movers[1]);
    return movers.map((mover) => mover.getPosition().x);
  });
  near(places, [-0.4, 0.4], 0.002);
});

test('a crowd is the same at any rate and in any order', () => {
  const end = (order, hz) => {
    const { level, movers } = ring(order);
    play(level, [], 2, hz);
    return movers.map((mover) => mover.getPosition());
  };
  assert.deepEqual(
    atEveryRate((hz) => end([0, 1, 2, 3, 4, 5], hz)),
    end([3, 5, 0, 4, 2, 1], 50),
  );
});

test('a crowd rolls back as one', () => {
  const { level, movers } = ring([0, 1, 2, 3, 4, 5]);
  level.advance(0.613);
  const kept = movers.map((mover) => mover.clone());
  level.advanceTo(2);
  const first = checksums(movers);
  movers.forEach((mover, n) => mover.copy(kept[n]));
  assert.equal(level.time, 0.613);
  level.advanceTo(2);
  assert.deepEqual(checksums(movers), first);
});

test('one rides on another', () => {
  const level = new Level({ floor: 0 });
  const tuning = { shape: 'cylinder' };
  const [horse, rider] = [0, 1.9].map((y) => new Mover({ level, tuning, position: v(0, y, 0) }));
  level.advance(0.5);
  horse.setWalk({ x: 0.25, z: 0 });
  for (let frame = 0; frame < 60; frame++) level.advance(1 / 30);
  near(rider.getPosition(), { ...horse.getPosition(), y: 1.8 }, 0.03);
});

test('those on other layers, clones, and those that go alone all pass through', () => {
  const ghosts = pair({ layers: 2, mask: 1 });
  ghosts.level.advance(2);
  const alone = pair();
  for (const mover of alone.movers) mover.advance(2);
  const cloned = pair();
  const clone = cloned.movers[1].clone();
  cloned.movers[1].dispose();
  cloned.level.advance(2);
  for (const { movers } of [ghosts, alone, cloned]) near(movers[0].getPosition().x, 12.2, 1e-6);
  assert.equal(clone.time, 0);
});

test('a listener makes and ends movers at its own instant, and may throw', () => {
  const end = atEveryRate((hz) => {
    const { level, movers } = pair();
    let born;
    movers[0].startTimer('swap', 0.1234);
    movers[0].on('timerEnded', () => {
      movers[1].dispose();
      born = new Mover({ level, position: v(5, 0, 0) });
      born.setWalk({ x: -1, z: 0 });
    });
    play(level, [], 2, hz);
    assert.equal(born.time, 2);
    return born.getPosition().x - movers[0].getPosition().x;
  });
  near(end, 0.8, 0.002);

  const { level, movers } = pair();
  movers[0].on('contact', () => level.advance(1));
  assert.throws(() => level.advance(2), /advance cannot be called while the level advances/);
  assert.deepEqual(
    movers.map(({ time }) => time),
    [2, 2],
  );
});

test('a walk to a point stops on it, and says so', () => {
  const arrivals = atEveryRate((hz) => {
    const [mover, heard] = [new Mover({ level: new Level({ floor: 0 }) }), []];
    mover.on('arrived', ({ position }) => heard.push({ ...position }));
    mover.walkTo(v(3, 0, -4));
    assert.equal(play(mover, [], 3, hz).getDestination(), null);
    return heard;
  });
  assert.equal(arrivals.length, 1);
  near(arrivals[0], v(3, 0, -4), 1e-6);
});

test('rules between movers that run on a grid are the same at any rate', () => {
  const { calls, caught } = atEveryRate((hz) => {
    const { level, movers } = pair();
    const [calls, [hunter, prey]] = [[], movers];
    prey.setWalk({ x: 0, z: 0.25 });
    level.every(0.05, () => hunter.walkTo(prey.getPosition()));
    const stop = level.every(0.3, (time) => {
      calls.push([time, hunter.time, prey.time]);
      if (calls.length === 3) stop();
    });
    play(level, [], 3, hz);
    return { calls, caught: hunter.getPosition().z, checksum: level.checksum };
  });
  assert.deepEqual(
    calls,
    [0.3, 0.6, 0.9].map((time) => [time, time, time]),
  );
  assert.ok(caught > 4);
});

test('frames of a length add up across the stops, and a stop can save but not go back', () => {
  const { level, movers } = pair();
  const [kept, saves] = [movers[0].clone(), []];
  level.every(0.125, () => saves.push(level.save()));
  for (let frame = 0; frame < 144; frame++) level.advance(1 / 144);
  assert.deepEqual([level.time, saves.length], [1, 8]);
  const last = level.checksum;
  level.restore(saves[2]);
  level.advanceTo(1);
  assert.equal(level.checksum, last);

  for (const act of [() => level.restore(saves[0]), () => movers[0].copy(kept)]) {
    const stop = level.every(0.1, act);
    assert.throws(() => level.advance(0.2), /cannot be called while the level advances/);
    stop();
  }
  movers[0].on('jumped', () => level.save());
  movers[0].setJump(true);
  assert.throws(() => level.advance(0.1), /save needs all movers at one instant/);
  assert.throws(() => level.every(0, () => {}), /seconds must be a number from 0.001/);
});

test('a save that does not fit its level is refused, and changes nothing', () => {
  const { level, movers } = pair();
  const saved = level.save();
  level.advance(1);
  const before = level.checksum;
  const other = new Level({ solids: [{ shape: 'sphere', radius: 1 }] });
  assert.throws(() => other.restore(saved), /it has 2 movers, and the level has 0/);
  for (const x of [5, 9]) new Mover({ level: other, position: v(x, 0, 0) });
  assert.throws(() => other.restore(saved), /built with 0 solids/);
  assert.throws(() => level.restore(saved.slice(0, -1)), /damaged or cut short/);
  assert.throws(() => level.restore(movers[0].save()), /not from a level's save/);
  assert.throws(() => movers[0].restore(saved), /a level's, and not a mover's/);
  assert.equal(level.checksum, before);
});

test('a level takes the time of a mover that comes to it, unless it has others', () => {
  const { level: hub, movers } = pair();
  hub.advance(10);
  const lift = { shape: 'box', size: v(9, 1, 9), position: v(0, -0.5, 0) };
  const next = new Level({ solids: [lift] });
  movers[0].setWalk({ x: 0, z: 0 });
  movers[0].level = next;
  next.moveTo(0, { position: v(0, 3.5, 0) }, next.time, next.time + 2);
  next.advance(1);
  near([next.time, movers[0].time, movers[0].getPosition().y], [11, 11, 2], 1e-6);
  assert.throws(() => (movers[0].level = hub), /movers are at 10 s, and this one is at 11 s/);
  assert.equal(movers[0].level, next);
});

/** A timer of the middle one of three starts a lift, takes a door away, and adds a wall. */
function switchyard() {
  const level = new Level({ floor: 0 });
  const box = (size, position, more) => ({ shape: 'box', size, position, ...more });
  const lift = level.add(box(v(4, 0.25, 4), v(12, 2, 20), { oneWay: true }));
  const door = level.add(box(v(1, 3, 4), v(12, 1.5, 0)));
  const [rider, switcher, walker] = [v(12, 2.125, 20), v(0, 0, 0), v(10, 0, 0)].map(
    (position) => new Mover({ level, position }),
  );
  walker.setWalk({ x: 1, z: 0 });
  switcher.on('timerEnded', ({ time }) => {
    level.moveTo(lift, { position: v(12, 10, 20) }, time, time + 1);
    level.remove(door);
    assert.ok(!level.has(door) && !level.castRay(v(10, 1, 0), v(3, 0, 0)));
    level.add(box(v(1, 3, 4), v(16, 1.5, 0)));
  });
  switcher.startTimer('switch', 1.0011);
  return { level, rider, walker };
}

test("a listener's changes to the level reach the others alike at any rate", () => {
  const [height, x] = atEveryRate((hz) => {
    const { level, rider, walker } = switchyard();
    play(level, [], 1.25, hz);
    const early = level.checksum;
    level.advanceTo(3);
    return [rider.getPosition().y, walker.getPosition().x, early];
  });
  near([height, x], [10.125, 15.1], 1e-6);
});

test('and so they do after a save or a rollback, before they count', () => {
  const [{ level }, { level: other }] = [switchyard(), switchyard()];
  level.advanceTo(1.003);
  const [saved, clones] = [level.save(), level.movers.map((mover) => mover.clone())];
  level.advanceTo(4);
  const end = level.checksum;
  other.restore(saved);
  level.movers.forEach((mover, n) => mover.copy(clones[n]));
  for (const each of [level, other]) {
    each.advanceTo(4);
    assert.equal(each.checksum, end);
  }
});

test('a later change to a solid does not undo one that has yet to count', () => {
  const height = atEveryRate((hz) => {
    const { level, movers } = pair();
    const top = level.add({ shape: 'sphere', radius: 1, position: v(0, 5, 0) });
    movers[0].on('timerEnded', () => level.setVelocity(top, v(0, 1, 0)));
    movers[0].startTimer('launch', 1.0011);
    level.every(1.005, () => level.setSpin(top, v(0, 1, 0)));
    play(level, [], 2, hz);
    return level.getPosition(top).y;
  });
  near(height, 5 + 2 - 1.008, 1e-6);
});

test('movers at two times are refused, and nothing moves', () => {
  const { level, movers } = pair();
  const fresh = movers[0].save({ level: false });
  level.advance(10);
  movers[0].restore(fresh, { level: false });
  assert.throws(() => level.advance(1), /at 0 s and a mover at 10 s/);
  assert.equal(movers[1].time, 10);
});

test('a shot passes the one who fires, and meets the nearest mover or solid', () => {
  for (const [shape, reach] of [
    ['capsule', Math.sqrt(0.4 ** 2 - 0.2 ** 2 - 0.1 ** 2)],
    ['cylinder', Math.sqrt(0.4 ** 2 - 0.2 ** 2)],
    ['box', 0.4],
  ]) {
    const { level, movers } = pair({ tuning: { shape } });
    const fire = (...more) => level.castShot(v(-3, 1.5, 0.2), v(20, 0, 0), ...more);
    const wall = level.add({ shape: 'box', size: v(1, 4, 4), position: v(9, 2, 0), layers: 2 });
    assert.equal(level.getMover(fire().solid), movers[1]);
    assert.equal(level.castShot(v(-3, 1.7, 0), v(20, -2, 0)).solid, movers[1].solid);
    near(fire().point.x, 3 - reach, 1e-5);
    assert.ok(fire(0.1).fraction < fire().fraction - 0.004);
    assert.equal(fire(0, undefined, 2).solid, wall);
    level.moveTo(wall, { position: v(0, 2, 0) });
    assert.equal(fire().solid, wall);
  }
});
