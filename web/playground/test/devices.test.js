// Controls with each browser's own events.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, testInEach } from './browser.js';

const PAGE = new URL('devices.html', import.meta.url).href;

async function started(opening, options) {
  const page = await opening;
  await page.evaluate((options) => window.start(options), options);
  return page;
}

const settled = async (page, read) => {
  await page.evaluate(() => window.settle());
  return page.evaluate(read);
};

testInEach('a drag turns the view by its own length, with no pointer lock', async (open) => {
  const page = await started(open(PAGE), { pointerLock: false, sensitivity: 0.001 });
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(319, 100, { steps: 73 });
  await page.mouse.up();
  const [yaw, lock] = await settled(page, () => [window.controls.yaw, document.pointerLockElement]);
  assert.ok(Math.abs(yaw + 0.219) < 0.002, `it turned by ${yaw}`);
  assert.equal(lock, null);
});

testInEach('a field in a shadow root gets the bound keys', async (open) => {
  const page = await started(open(PAGE));
  await page.locator('input').focus();
  await page.keyboard.type('sad wasp');
  assert.equal(await page.locator('input').inputValue(), 'sad wasp');
  assert.deepEqual(await settled(page, () => window.mover.getPosition()), { x: 0, y: 0, z: 0 });
});

testInEach('right Shift dashes', async (open) => {
  const page = await started(open(PAGE));
  await page.keyboard.press('ShiftRight');
  await page.waitForFunction(() => window.mover.getPosition().z < -2);
});

testInEach("a gamepad with another clock's timestamps acts at once", async (open) => {
  const page = await started(open(PAGE));
  await page.evaluate(() => {
    const pad = (mapping, axes) => ({ mapping, axes, buttons: [], timestamp: 812_345_678.9 });
    navigator.getGamepads = () => [pad('', [0, 0, -1, -1]), null, pad('standard', [1, 0, 0, 0])];
  });
  const [walk, yaw] = await settled(page, () => [window.mover.getWalk().x, window.controls.yaw]);
  assert.deepEqual([walk, yaw], [1, 0]);
});

test('a page whose policy forbids gamepads still plays', async (t) => {
  const page = await open(t, PAGE);
  const frame = await page.evaluateHandle(async (src) => {
    const frame = Object.assign(document.createElement('iframe'), { src, allow: "gamepad 'none'" });
    await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
    return frame;
  }, PAGE);
  const inner = await started(frame.contentFrame());
  await assert.rejects(() => inner.evaluate(() => navigator.getGamepads()), /policy/);
  assert.ok((await settled(inner, () => window.mover.time)) > 0);
});

test('a pause frees the pointer', async (t) => {
  const page = await started(open(t, PAGE));
  await page.mouse.click(100, 100);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.evaluate(() => (window.controls.paused = true));
  await page.waitForFunction(() => !document.pointerLockElement);
});
