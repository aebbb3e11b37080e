// The rules of Play, with no browser.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Euler, Quaternion, Vector3 } from 'three';
import { runnerImport } from 'vite';

const load = async (name) =>
  (await runnerImport(join(import.meta.dirname, '../src/play', name))).module;
const { Race } = await load('race.ts');

test('no grenade at the start throws the player out of the yard', () => {
  for (let turn = 0; turn < 8; turn++) {
    for (const dip of [1, 3, 9]) {
      const { mover, arsenal } = new Race().player;
      mover.setAim({ x: Math.sin(turn), y: -dip, z: -Math.cos(turn) });
      mover.setJump(true);
      arsenal.setThrowing(true);
      while (mover.time < 6) {
        mover.advance(0.1);
        const { x, z } = mover.getPosition();
        assert.ok(Math.abs(x) < 32 && z < 32 && z > -40, `it is at ${x}, ${z}`);
      }
    }
  }
});

test('with its back to a wall, the camera stays out of the head', async () => {
  const [{ placeCamera, isTooNear }, { mover }] = [await load('boom.ts'), new Race().player];
  const [camera, foot] = [new Vector3(), new Vector3(12.6, 0, -5)];
  mover.teleport(foot);
  for (let pitch = -1.4; pitch <= 1.3; pitch += 0.1) {
    placeCamera(
      mover,
      new Quaternion().setFromEuler(new Euler(pitch, Math.PI / 2, 0, 'YXZ')),
      camera,
    );
    assert.ok(camera.x < 13);
    assert.ok(
      camera.y > 2.4 || isTooNear(camera, { position: foot, quaternion: new Quaternion() }),
      `it is shown from ${camera.y} m up`,
    );
  }
});

test('the cap is the rate of the slow ghosts, and only per-frame code minds', async () => {
  const { SCRIPT } = await load('demo.ts');
  const gaps = [60, 15].map((hz) => {
    const race = new Race();
    race.slow = hz;
    race.perform(SCRIPT);
    race.advanceTo(1.5);
    assert.deepEqual(race.exact[0].after, race.exact[1].after);
    return race.usual[0].after.distanceTo(race.usual[1].after);
  });
  assert.ok(gaps[1] > 2 * gaps[0], gaps.join());
});

test('a jump reaches the planet, a walk goes round it, and a double jump leaves', async () => {
  const [{ GLOBE }, race] = [await load('course.ts'), new Race()];
  const { mover } = race.player;
  const jump = () => {
    race.setJump(true);
    race.advanceTo(race.time + 0.35);
    race.setJump(false);
  };
  mover.teleport(GLOBE.clone().setY(0));
  jump();
  race.advanceTo(2);
  assert.ok(mover.isGrounded && mover.getUp().y < -0.99);
  const walker = mover.clone();
  walker.setWalk({ x: 0, z: -1 });
  walker.advance(1.5);
  assert.ok(walker.isGrounded && walker.getUp().y > 0.9);
  jump();
  jump();
  race.advanceTo(5);
  assert.ok(mover.isGrounded && mover.getPosition().y < 0.01 && race.doing.size === 0);
});

test('a run goes round the loop, and a stop at its top is a fall', async () => {
  const [{ RING }, race] = [await load('course.ts'), new Race()];
  const { mover } = race.player;
  mover.teleport(RING.clone().setY(0.02));
  race.steer({ x: 0, y: -1 }, 0);
  const heights = [1.5, 2.9, 4.35].map((time) => (race.advanceTo(time), mover.getPosition().y));
  assert.ok(heights[0] > 7.5 && heights[1] < 0.5 && heights[2] > 7.5, heights.join());
  race.steer({ x: 0, y: 0 }, 0);
  race.advanceTo(8);
  assert.ok(mover.isGrounded && mover.getPosition().y < 1.5);
});
