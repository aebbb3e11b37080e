import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, PLAYGROUND } from './browser.js';

const TUNE = `${PLAYGROUND}#page=tune`;

test('a link round-trips', async (t) => {
  const page = await open(t, TUNE);
  await page.getByLabel('Jump height, m', { exact: true }).fill('2.25');
  await page.getByLabel('Law').last().selectOption('approach');
  await page.waitForURL(/air\.law=approach.*jumpHeight=2\.25/);
  assert.match(await page.textContent('#jump figcaption'), /2\.25\sm high/);

  const other = await open(t, page.url());
  assert.match(await other.textContent('#export'), /law: 'approach'.*jumpHeight: 2\.25/s);
  assert.equal(await other.textContent('#plots'), await page.textContent('#plots'));
});

test("the plots give a preset's known figures", async (t) => {
  const page = await open(t, TUNE);
  assert.match(await page.textContent('#stop figcaption'), /Letting go takes 0\.80\sm and 0\.67 s/);
  await page.getByLabel('Preset').selectOption("Godot's template");
  assert.match(await page.textContent('#jump figcaption'), /1\.07\sm high and 4\.68\sm long/);
});

test('a damaged link gives the defaults and a message, and its text stays text', async (t) => {
  const markup = '<img src=x onerror=alert(1)>';
  const damages = [
    [`gravity=${encodeURIComponent(markup)}`, markup],
    [`${encodeURIComponent(markup)}=1`, markup],
    ['jumpHeight=-1', 'jumpHeight must be at least 0'],
    ['gravity=1e999', 'gravity must be a finite number'],
    ['air.law=%E0%A4', 'air.law cannot be'],
    ['dashSpeed=', 'dashSpeed cannot be'],
    ['__proto__.x=1', 'no setting'],
  ];
  for (const [damage, message] of damages) {
    const page = await open(t, `${TUNE}&jumpCut=0.5&${damage}`);
    assert.ok((await page.textContent('#notice p')).includes(message), damage);
    assert.match(await page.textContent('#export'), /tuning = \{\}/);
    assert.equal(await page.locator('img').count(), 0);
    await page.close();
  }
});

test('the corrected line keeps what the old one kept at its own rate', async (t) => {
  const page = await open(t, `${PLAYGROUND}#page=convert`);
  await page.getByLabel('The constant').fill('0.8f');
  await page.getByLabel('tuned at').fill('50');
  const run = async (result) =>
    new Function(
      'velocity',
      'value',
      'target',
      'dt',
      `${await page.textContent('#line')} return ${result}`,
    )(1, 1, 0, 0.1);
  assert.ok(Math.abs((await run('velocity')) - 0.8 ** 5) < 1e-7);
  await page.getByLabel('The old line').selectOption('lerp');
  assert.ok(Math.abs((await run('value')) - 0.2 ** 5) < 1e-7);

  await page.getByLabel('The constant').fill('<b>2');
  assert.match(await page.textContent('#problem'), /between 0 and 1, and “<b>2” is not/);
  assert.ok(await page.isHidden('#line'));
});

test('no page is wider than a phone', async (t) => {
  for (const name of ['tune', 'convert']) {
    const page = await open(t, `${PLAYGROUND}#page=${name}`, {
      viewport: { width: 360, height: 700 },
    });
    await page.waitForFunction(() => document.querySelector('main').scrollWidth <= 360);
  }
});
