import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { Object3D, Vector3 } from 'three';
import { atEveryRate, near, play, v } from './support.js';

const planet = (more) => [
  { shape: 'sphere', radius: 10, ...more },
  { shape: 'sphere', radius: 30, gravity: { center: v(0, 0, 0) }, ...more },
];

test('one held walk goes round a planet, and is saved on the way', () => {
  const level = new Level({ solids: planet() });
  const end = atEveryRate((hz) => {
    const mover = new Mover({ level, position: v(0, 10, 0) });
    mover.on('leftGround', () => assert.fail('it left the ground'));
    mover.setWalk({ x: 0, z: -1 });
    play(mover, [[2, () => mover.restore(mover.save())]], Math.round(400 * Math.PI + 10) / 320, hz);
    return mover.getPosition();
  });
  near(Math.hypot(end.x, end.y, end.z), 10, 0.005);
  assert.ok(end.y < -9.8, `it is at ${end.y}`);
});

test("a planet's gravity moves with it", () => {
  const level = new Level({ solids: planet() });
  for (const solid of [0, 1]) level.moveTo(solid, { position: v(100, 0, 0) });
  const mover = new Mover({ level, position: v(115, 0, 0) });
  mover.advance(3);
  near(mover.getUp(), v(1, 0, 0), 0.1);
  assert.ok(mover.isGrounded);
});

test('a flip falls to the ceiling, and the model and the eye follow', () => {
  const ceiling = { shape: 'box', size: v(9, 2, 9), position: v(0, 7, 0) };
  const [mover, model] = [
    new Mover({ level: new Level({ floor: 0, solids: [ceiling] }) }),
    new Object3D(),
  ];
  mover.setUp(v(0, -2, 0));
  mover.advance(3);
  mover.place(model);
  near(mover.getPosition(), v(0, 6, 0), 1e-6);
  near(model.localToWorld(new Vector3(0, 1, 0)), v(0, 5, 0), 1e-6);
  assert.ok(mover.getEye().y < 4.5);

  const hung = new Mover({ level: mover.level, position: v(0, 6, 0), up: v(0, -1, 0) });
  assert.ok(hung.isGrounded);
  near(hung.getPosition(), v(0, 6, 0), 1e-6);
});

test('of two zones the higher priority holds, and no gravity drifts', () => {
  const zone = (gravity) => ({ shape: 'sphere', radius: 99, gravity });
  const solids = [
    zone({ direction: v(1, 0, 0) }),
    zone({ direction: v(0, -1, 0), scale: 0, priority: 1 }),
  ];
  const mover = new Mover({ level: new Level({ solids }) });
  mover.advance(1);
  near(mover.getPosition(), v(0, 0, 0));
  mover.level.remove(1);
  mover.advance(1);
  near(mover.getVelocity(), v(20, 0, 0), 1e-6);
});

test('a bad up or gravity names its cause', () => {
  const of = (gravity) => new Level({ solids: [{ shape: 'sphere', radius: 1, gravity }] });
  assert.throws(() => new Mover().setUp(v(0, 0, 0)), /up must not be zero/);
  assert.throws(() => of({ direction: v(0, 0, 0) }), /gravity: direction must not be zero/);
  assert.throws(() => of({ scale: 2 }), /just one of direction, center, awayFrom/);
});
