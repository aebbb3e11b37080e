import assert from 'node:assert/strict';
import { test } from 'node:test';
import { feels, Level, Mover } from 'anyhz';
import { atEveryRate, near, play, v } from './support.js';

const level = new Level({ floor: 0 });
const jump = (time, held) => [time, (mover) => mover.setJump(held)];

test('an air jump adds its height at the apex, and is heard by its name', () => {
  const { top, heard } = atEveryRate((hz) => {
    const mover = new Mover({
      level,
      tuning: { jumpHeight: 2.5 },
      moves: { airJump: { height: 0.9 } },
    });
    const heard = [];
    for (const type of ['moveStarted', 'timerEnded'])
      mover.on(type, ({ name }) => heard.push(name));
    play(mover, [jump(0, true), jump(0.1, false), jump(0.5, true)], 0.8, hz);
    return { top: mover.getPosition().y, heard };
  });
  near(top, 3.4, 1e-7);
  assert.deepEqual(heard, ['airJump']);
});

test('a dash in progress is copied, saved and predicted', () => {
  const mover = new Mover({
    level,
    position: v(0, 10, 0),
    moves: { dash: { speed: 20, duration: 0.5 } },
  });
  mover.setButton('dash', true);
  mover.advance(0.1);
  near(mover.predictLanding(5).time, 1.5, 1e-7);
  const [copy, restored] = [mover.clone(), new Mover({ level })];
  restored.restore(mover.save());
  for (const each of [mover, copy, restored]) {
    assert.ok(each.isDoing('dash'));
    each.advanceTo(0.5);
    near(each.getPosition(), v(0, 10, -10), 1e-7);
    each.advanceTo(0.6);
    assert.ok(!each.isDoing('dash'));
    assert.equal(each.checksum, mover.checksum);
  }
});

test('a move adjusts the tuning until it is taken away', () => {
  const mover = new Mover({ level, moves: { sprint: true, hop: true } });
  mover.setButton('sprint', true);
  mover.setWalk({ x: 1, z: 0 });
  mover.advance(0.1);
  const speeds = () => [mover.getTuning(), mover.getTuningInForce()].map((it) => it.ground.speed);
  assert.deepEqual(speeds(), [8, 12]);
  mover.setMoves({ sprint: false });
  assert.deepEqual(speeds(), [8, 8]);
  const { sprint, hop } = mover.getMoves();
  assert.deepEqual([sprint, hop.gain], [null, 0]);
});

test('a grapple hooks what is aimed at', () => {
  const roof = { shape: 'box', size: v(40, 2, 40), position: v(0, 11, 0) };
  const mover = new Mover({
    level: new Level({ floor: 0, solids: [roof] }),
    moves: { grapple: true },
  });
  assert.equal(mover.getGrappleAnchor(), null);
  mover.setAim(v(0, 1, 0));
  mover.setButton('grapple', true);
  mover.advance(0.1);
  near(mover.getGrappleAnchor(), v(0, 10, 0), 1e-3);
});

test("each feel makes a mover, and the template's jump is Godot's", () => {
  for (const feel of Object.values(feels())) {
    const mover = new Mover({ level, ...feel });
    assert.deepEqual({ tuning: mover.getTuning(), moves: mover.getMoves() }, feel);
  }
  near(feels().template.tuning.jumpHeight, 1.071, 1e-3);
});

test('a mode that a move cannot have is refused', () => {
  const mover = new Mover({ level, moves: { wallRun: true } });
  assert.throws(() => mover.setTuning({ mode: 'sideView' }), /wallRun/);
  assert.equal(mover.getTuning().mode, 'free');
});

test('a refill gives back an air jump', () => {
  const mover = new Mover({ position: v(0, 50, 0), moves: { airJump: true } });
  const jump = () => {
    mover.advance(1);
    [true, false].forEach((held) => mover.setJump(held));
    mover.advance(0.01);
    return mover.getVelocity().y > 0;
  };
  assert.deepEqual([jump(), jump()], [true, false]);
  mover.refillMoves();
  assert.ok(jump());
});
