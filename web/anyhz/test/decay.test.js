import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accelerate, decayToward, expDecay, moveToward, rateOf } from 'anyhz';
import { near, v } from './support.js';

test('each helper gives its closed form, for numbers and vectors', () => {
  const kept = Math.exp(-2.5);
  near(expDecay(0, 10, 5, 0.5), 10 - 10 * kept);
  near(decayToward(10, 0, 5, 0.5), { value: 10 * kept, distance: 2 * (1 - kept) });
  assert.deepEqual(moveToward(10, 0, 20, 3), { value: 0, distance: 2.5 });
  const step = { value: v(0, 0, 0), distance: v(0, 0, 0) };
  assert.equal(accelerate(v(1, 10, 0), v(0, -20, 0), 0.5, step), step);
  assert.deepEqual(step, { value: v(1, 0, 0), distance: v(0.5, 2.5, 0) });
  const camera = v(0, 4, 0);
  near(expDecay(camera, v(10, 0, 0), 5, 0.5, camera), v(10 - 10 * kept, 4 * kept, 0));
});

test('every form of a rate means the same', () => {
  const forms = [
    { halfLife: 1 / 60 },
    { perSecond: 2 ** -60 },
    { perFrame: 0.5, hz: 60 },
    { lerp: 0.75, hz: 30 },
  ];
  for (const form of forms) near(rateOf(form), 60 * Math.LN2);
});
