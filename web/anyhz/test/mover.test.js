import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Arsenal, Level, Mover } from 'anyhz';
import { atEveryRate, near, play, v } from './support.js';

const level = new Level({ floor: 0 });
const motion = (mover) => ({ position: mover.getPosition(), velocity: mover.getVelocity() });

test('a run from rest follows its closed form', () => {
  const { position, velocity } = atEveryRate((hz) =>
    motion(play(new Mover({ level }), [[0, (m) => m.setWalk({ x: 1, z: 0 })]], 1, hz)),
  );
  near(velocity, v(8 * (1 - Math.exp(-10)), 0, 0));
  near(position, v(8 - 0.8 * (1 - Math.exp(-10)), 0, 0));
});

test('events come at their true times, with their details', () => {
  const heard = atEveryRate((hz) => {
    const [mover, events] = [new Mover({ level, tuning: { jumpHeight: 2.5 } }), []];
    for (const type of ['jumped', 'apex', 'landed']) {
      mover.on(type, (event) => events.push(structuredClone(event)));
    }
    const tap = [true, false].map((held, n) => [0.25 + n / 10, (m) => m.setJump(held)]);
    play(mover, tap, 2, hz);
    return events;
  });
  assert.deepEqual(
    heard.map(({ type }) => type),
    ['jumped', 'apex', 'landed'],
  );
  near(heard, [{ time: 0.25 }, { time: 0.75, position: v(0, 2.5, 0) }, { time: 1.25 }], 1e-8);
  near(heard[2], { impactSpeed: 10, normal: v(0, 1, 0), solid: Level.FLOOR }, 1e-7);
});

test("a game's own move acts at its instant", () => {
  const { position } = atEveryRate((hz) => {
    const mover = new Mover({ level, position: v(0, 10, 0) });
    mover.on('landed', ({ impactSpeed }) => mover.addImpulse(v(0, impactSpeed / 2, 0)));
    return motion(play(mover, [], 1.5, hz));
  });
  near(position.y, 2.5, 1e-6);
});

test('timers and buttons keep their names as text', () => {
  const [mover, heard] = [new Mover({ level }), []];
  mover.on('pressed', ({ name }) => mover.startTimer(name, 0.5));
  mover.on('timerEnded', ({ name, time }) => heard.push([name, time]));
  mover.setButton('<b>_é', true);
  mover.advance(0.25);
  assert.equal(mover.getTimer('<b>_é'), 0.25);
  assert.ok(mover.isButtonHeld('<b>_é'));
  mover.advance(1);
  assert.deepEqual(heard, [['<b>_é', 0.5]]);
  assert.equal(mover.getTimer('<b>_é'), null);
});

test('a listener that throws lets the frame finish', () => {
  const mover = new Mover({ level, position: v(0, 10, 0) });
  const remove = mover.on('landed', () => mover.advance(1));
  assert.throws(() => mover.advance(2), /advance cannot be called from .* listeners/);
  assert.equal(mover.time, 2);
  remove();
  mover.teleport(v(0, 1, 0));
  mover.advance(1);
  assert.ok(mover.isGrounded);
});

test('a listener that causes its own event is stopped', () => {
  const mover = new Mover({ level });
  mover.on('timerEnded', () => mover.startTimer('again', 0));
  mover.startTimer('again', 0);
  assert.throws(() => mover.advance(1), /causing its own event/);
  assert.equal(mover.time, 1);
});

test('a reading fills in its target', () => {
  const [mover, target] = [new Mover({ level, position: v(1, 0, 2) }), v(0, 0, 0)];
  assert.equal(mover.getEye(target), target);
  near(target, v(1, 1.65, 2));
  near(mover.getGround(), { point: v(1, 0, 2), normal: v(0, 1, 0) });
  assert.equal(mover.getWall(), null);
});

test('a prediction touches nothing', () => {
  const mover = new Mover({ level, position: v(3, 10, 0) });
  const before = mover.save();
  near(mover.predictLanding(5), { time: 1, position: v(3, 0, 0), impactSpeed: 20 }, 1e-7);
  assert.equal(mover.predictLanding(0.5), null);
  assert.deepEqual(mover.save(), before);
});

test('a copy and a saved state both resume to the bit', () => {
  const mover = new Mover({ level });
  mover.steer({ x: 0.3, y: -1 }, 0.7);
  mover.addImpulse(v(4, 14, -22));
  mover.advance(0.3);
  const [copy, restored] = [mover.clone(), new Mover({ level })];
  restored.restore(mover.save());
  for (const each of [mover, copy, restored]) each.advanceTo(3);
  assert.deepEqual(motion(copy), motion(mover));
  assert.deepEqual(motion(restored), motion(mover));
  assert.equal(restored.checksum, mover.checksum);
  assert.notEqual(new Mover({ level }).checksum, mover.checksum);
});

test('a tuning changes in part, and takes a rate in any form', () => {
  const mover = new Mover({ tuning: { mode: 'sideView', air: { speed: 3 } } });
  mover.setTuning({ air: { friction: { halfLife: 2 }, idle: { perFrame: 0.5, hz: 60 } } });
  const { mode, air } = mover.getTuning();
  assert.equal(mode, 'sideView');
  near(air, { speed: 3, pushback: 6, friction: Math.LN2 / 2, idle: 60 * Math.LN2 });
});

test('shots and a grenade jump are the same at every rate', () => {
  const range = new Level({
    floor: 0,
    solids: [{ shape: 'sphere', radius: 1, position: v(0, 1.6, -9) }],
  });
  const { shots, health, position } = atEveryRate((hz) => {
    const [mover, shots, health] = [new Mover({ level: range }), [], []];
    const arsenal = new Arsenal(mover, { shotDamage: 0.25 });
    arsenal.setTarget(0, v(0, 1.6, -9));
    mover.on('shot', ({ time, solid }) => shots.push([time, solid]));
    mover.on('health', (event) => health.push(event.health));
    mover.on('timerEnded', () => assert.fail("the arsenal's own timer was heard"));
    const inputs = [
      [0, () => arsenal.setFiring(true)],
      [0.25, () => arsenal.setFiring(false)],
      [0.5, () => (mover.setAim(v(0, -1, 0)), arsenal.setThrowing(true))],
    ];
    return { shots, health, ...motion(play(mover, inputs, 1, hz)) };
  });
  assert.deepEqual(shots, [
    [0, 0],
    [0.1, 0],
    [0.2, 0],
  ]);
  assert.deepEqual(health, [0.75, 0.5, 0.25]);
  assert.ok(position.y > 3);
});
