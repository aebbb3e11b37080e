import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { BoxGeometry, Group, Mesh, Vector3 } from 'three';
import { atEveryRate, near, play, v } from './support.js';

const level = new Level({ floor: 0 });
const walk = (mover) => mover.setWalk({ x: 1, z: 0 });

/** Where a mover is after a second, if it is given this at the start. */
const after = (options, act = () => {}) =>
  atEveryRate((hz) => play(new Mover(options), [[0, act]], 1, hz).getPosition());

test('the approach and strafe laws reach their speed in a straight line', () => {
  for (const law of ['approach', 'strafe']) {
    const ground = { law, speed: 8, acceleration: 16, friction: 0 };
    near(after({ level, tuning: { ground } }, walk), v(2 + 4, 0, 0), 1e-7);
  }
});

test('a force and a fall gravity act in the air', () => {
  const air = { friction: 0, pushback: 0 };
  const tuning = { air, force: new Vector3(4, 0, -2), fallGravity: 30 };
  near(after({ tuning }), v(2, -15, -1), 1e-7);
  assert.deepEqual(new Mover({ tuning }).getTuning().force, v(4, 0, -2));
});

test('a flying body climbs', () => {
  const tuning = { flying: true, air: { law: 'approach', speed: 8, acceleration: 16 } };
  near(
    after({ tuning }, (mover) => mover.setClimb(1)),
    v(0, 6, 0),
    1e-7,
  );
});

test('a pendulum keeps its length and its energy', () => {
  const tether = { anchor: v(0, 0, 0), length: 5, steering: 0 };
  const mover = new Mover({ position: v(3, -4, 0) });
  mover.setTether(tether);
  mover.advance(0.7);
  const [position, velocity] = [mover.getPosition(new Vector3()), mover.getVelocity(new Vector3())];
  near(position.length(), 5, 1e-6);
  near(velocity.lengthSq() / 2, 20 * (-4 - position.y), 1e-5);
  assert.deepEqual(mover.getTether(), tether);
  mover.setTether(null);
  assert.equal(mover.getTether(), null);
});

test('a jump pad throws from the instant that it is met', () => {
  const pad = { shape: 'box', size: v(4, 2, 4), zone: 2 };
  const heard = atEveryRate((hz) => {
    const mover = new Mover({ level: new Level({ solids: [pad] }), position: v(0, 11, 0) });
    const events = [];
    mover.on('enteredZone', () => mover.jumpWith(v(0, 10, 0)));
    for (const type of ['enteredZone', 'apex'])
      mover.on(type, (event) => events.push(structuredClone(event)));
    play(mover, [], 1.75, hz);
    return events;
  });
  near(
    heard,
    [
      { time: 1, solid: 0, layers: 2 },
      { time: 1.5, position: v(0, 3.5, 0) },
    ],
    1e-4,
  );
});

test("a scene's zone is filled, and is not solid", () => {
  const scene = new Group().add(new Mesh(new BoxGeometry(20, 20, 20)));
  const mover = new Mover({ level: Level.fromScene(scene, { describe: () => ({ zone: 4 }) }) });
  mover.advance(0.1);
  assert.deepEqual([mover.isInZone(4), mover.isInZone(3)], [true, false]);
  mover.advance(2);
  assert.ok(!mover.isInZone(4));
});

test('a cast finds the floor', () => {
  const hit = new Mover({ level }).cast(v(0, 1, 0), v(0, -4, 0));
  near(hit, { fraction: 0.25, normal: v(0, 1, 0) }, 1e-3);
});
