import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, PLAYGROUND } from './browser.js';

/** Waits until the numbers in an element's text pass a check. */
const until = (page, selector, check) =>
  page.waitForFunction(
    `(${check})(...(document.querySelector('${selector}').textContent.match(/-?[\\d.]+/g) ?? []).map(Number))`,
  );

test("real keys move the player, and only per-frame code's ghosts part", async (t) => {
  const page = await open(t, PLAYGROUND);
  await until(page, '#position', (x, y, z) => x === 0 && y === 0 && z === 22);
  await page.keyboard.down('w');
  await until(page, '#position', (x, y, z) => z < 20);
  await page.keyboard.up('w');
  await until(page, '#speed', (speed) => speed === 0);

  // Its inputs have set times, so its result does not hang on this machine's speed.
  await page.getByRole('button', { name: 'Show me' }).click();
  await until(page, '#usual-gap', (gap) => gap > 0.5);
  assert.equal(await page.textContent('#exact-gap'), '0');
  assert.ok(await page.isHidden('#notice'));
});

test('a gamepad plays, and the charges and the cap are shown', async (t) => {
  const prepare = () => {
    // The dash and the grenade are held.
    const buttons = Array.from({ length: 17 }, (_, n) => ({ pressed: n === 2 || n === 6 }));
    navigator.getGamepads = () => [{ mapping: 'standard', axes: [-1, 0, 0, 0], buttons }];
    window.least = {};
    new MutationObserver((changes) => {
      for (const { target } of changes) {
        window.least[target.id] = Math.min(window.least[target.id] ?? 1, target.value);
      }
    }).observe(document, { subtree: true, attributeFilter: ['value'] });
  };
  const page = await open(t, PLAYGROUND, { prepare });
  await until(page, '#position', (x) => x < -3);
  await page.waitForFunction(() => window.least['grenade-charge'] < 1);
  await page.waitForFunction(() => 'dash-charge' in window.least);
  await page.getByText('Options').click();
  await page.selectOption('#cap', '15');
  assert.match(await page.textContent('#gaps p'), /at 15 and 240/);
});

test('it says so if there is no WebGL', async (t) => {
  const prepare = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === '2d' ? getContext.call(this, kind) : null;
    };
  };
  const page = await open(t, PLAYGROUND, { prepare });
  assert.match(await page.textContent('#notice p'), /no WebGL/);
  await page.getByRole('button', { name: 'Tune' }).click();
  assert.match(await page.textContent('#jump figcaption'), /1\.50\sm high/);
});

test('it says so if there is no pointer lock', async (t) => {
  const page = await open(t, PLAYGROUND, {
    prepare: () => delete Element.prototype.requestPointerLock,
  });
  assert.match(await page.textContent('#notice p'), /will not lock the pointer/);
});
