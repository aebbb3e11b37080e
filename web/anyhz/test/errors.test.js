import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Arsenal, expDecay, Level, Mover, rateOf } from 'anyhz';
import { v } from './support.js';

const level = new Level({ floor: 0 });
const of = (solid) => new Level({ solids: [solid] });
const mesh = (vertices, indices) => of({ shape: 'mesh', vertices, indices });
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 0, 1];

const MISTAKES = [
  [(m) => m.advance(NaN), /dt must be a finite number/],
  [(m) => m.advance(-1), /dt must be at least 0/],
  [(m) => m.advance('1'), /dt must be a number, but is "1"/],
  [(m) => m.advance(), /dt must be a number, but is undefined/],
  [(m) => m.advanceTo(0.5), /time cannot run back/],
  [(m) => m.advanceTo(Infinity), /time must be finite/],
  [(m) => m.setWalk({ x: 1, y: 0 }), /walk must be .* x and z, but is \{x, y\}/],
  [(m) => m.addImpulse([0, 1, 0]), /impulse must be .* but is an array/],
  [(m) => m.teleport(v(1e99, 0, 0)), /position must be at most/],
  [(m) => m.dash({ x: 0, z: 0 }), /dash must not be zero/],
  [(m) => m.setJump(), /held must be true or false/],
  [(m) => m.startTimer(7, 1), /name must be a string/],
  [(m) => m.startTimer('x'.repeat(99), 1), /length of a name/],
  [(m) => m.on('land', () => {}), /landed .* but is "land"/],
  [(m) => m.setTuning({ jump_height: 2 }), /tuning has no "jump_height". It has .*jumpHeight/],
  [(m) => m.setTuning({ jumpHeight: -1 }), /jumpHeight must be at least 0/],
  [(m) => m.setTuning({ gravity: null }), /gravity: it cannot be null/],
  [(m) => m.setTuning({ air: { speed: NaN } }), /tuning.air.speed must be a finite number/],
  [(m) => m.setTuning({ air: { friction: -1 } }), /air.friction: rate must be at least 0/],
  [(m) => m.setTuning({ mode: 'sideways' }), /mode.*sideways.*sideView/],
  [(m) => m.setTuning(JSON.parse('{"__proto__": 1}')), /tuning has no "__proto__"/],
  [(m) => m.restore('{}'), /saved state must be a Uint8Array/],
  [(m) => m.restore(m.save().slice(0, 99)), /damaged or cut short/],
  [(m) => m.setAim(v(0, 0, 0)), /aim must not be zero/],
  [(m) => m.setTether({ anchor: v(0, 9, 0), length: 0 }), /length must be at least 0.1/],
  [(m) => m.setTether(), /the tether must be an object/],
  [(m) => m.setTuning({ force: [1, 0, 0] }), /tuning.force must be an object/],
  [(m) => m.cast(v(0, 0, 0), v(NaN, 0, 0)), /motion must be/],
  [() => of({ shape: 'sphere', radius: 1, zone: true }), /zone must be a whole number/],
  [(m) => m.setMoves({ doubleJump: true }), /moves has no "doubleJump". It has .*airJump/],
  [(m) => m.setMoves({ airJump: { count: 1.5 } }), /airJump.count/],
  [(m) => m.setMoves({ wallRun: { speed: -1 } }), /wallRun.speed must be at least 0/],
  [(m) => m.isDoing('walk'), /move must be fly or/],
  [(m) => m.copy({}), /source must be a Mover/],
  [(m) => (m.level = null), /level must be a Level/],
  [(m) => new Arsenal(m, { shotPeriod: 0 }), /shotPeriod must be/],
  [() => new Mover({ postion: v(0, 0, 0) }), /the mover has no "postion"/],
  [() => of({ shape: 'cone' }), /solids\[0\].shape must be box or/],
  [() => of({ shape: 'box', size: v(1, -1, 1) }), /solid 0: size must be/],
  [() => mesh([0, 0]), /length of solids\[0\].vertices must be a multiple of 3/],
  [() => mesh(TRIANGLE, [0, 1, 3]), /uses vertex 3/],
  [() => mesh(TRIANGLE, [0, 1, -2]), /indices must be a whole number/],
  [() => mesh([NaN, ...TRIANGLE.slice(1)]), /a vertex must be a finite number/],
  [() => level.getPosition(0, 0), /solid must be a whole number below 0/],
  [() => level.castBall(v(0, NaN, 0), v(1, 0, 0), 1), /centre must be/],
  [() => Level.fromScene({ scene: {} }), /scene must be a three.js Object3D/],
  [() => expDecay(0, v(0, 0, 0), 1, 1), /to must be a number/],
  [() => rateOf({ perFrame: 0.9 }), /hz must be a number/],
  [() => rateOf({ perFrame: 2, hz: 60 }), /perFrame must be at most 1/],
];

for (const [mistake, message] of MISTAKES) {
  test(`${mistake} names its cause and changes nothing`, () => {
    const mover = new Mover({ level });
    mover.advance(1);
    const before = mover.save();
    assert.throws(() => mistake(mover), { message });
    assert.deepEqual(mover.save(), before);
    mover.advance(1);
  });
}

test('a hundred thousand errors leave the module usable', () => {
  const mover = new Mover({ level });
  for (let n = 0; n < 1e5; n++) assert.throws(() => mover.advance(-1));
  mover.advance(1);
  assert.equal(mover.time, 1);
});
