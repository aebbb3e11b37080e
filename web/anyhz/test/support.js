import assert from 'node:assert/strict';

export const v = (x, y, z) => ({ x, y, z });

export const RATES = [1, 7, 30, 59.94, 144, 1000];

export function near(actual, expected, tolerance = 1e-9) {
  if (typeof expected === 'object') {
    for (const key of Object.keys(expected)) near(actual[key], expected[key], tolerance);
  } else {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
  }
}

/** Plays `[time, action]` pairs to `end`, in frames at `hz`. */
export function play(mover, inputs, end, hz, watch = () => {}) {
  const left = [...inputs];
  for (let frame = Math.ceil(mover.time * hz), until = 0; until < end; frame++) {
    until = Math.min(end, frame / hz);
    while (left.length > 0 && left[0][0] <= until) {
      const [time, act] = left.shift();
      mover.advanceTo(time);
      act(mover);
    }
    mover.advanceTo(until);
    watch(mover);
  }
  return mover;
}

/** The result of `run` at one rate, having checked that it is the same at all of them. */
export function atEveryRate(run) {
  const [first, ...rest] = RATES.map(run);
  for (const other of rest) assert.deepEqual(other, first);
  return first;
}
