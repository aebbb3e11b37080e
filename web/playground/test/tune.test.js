// What a person types and picks, and the links that hold it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, PLAYGROUND, testInEach } from './browser.js';

const TUNE = `${PLAYGROUND}#page=tune`;

/** Types over a field, a key at a time. */
async function type(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.selectText();
  await field.pressSequentially(text);
  await field.blur();
}

testInEach('a typed setting has the right value, or the reason why not', async (open) => {
  const page = await open(TUNE);
  const cases = [
    ['9,8', 9.8, /^$/],
    ['0,5', 0.5, /^$/],
    ['5000', 5000, /^$/],
    ['-5', 5000, /jumpHeight must be at least 0.* stays at 5000/],
    ['2.125', 2.125, /^$/],
    ['99999', 2.125, /at most 10000/],
    ['1,000', 2.125, /could be 1000 or 1\.000/],
    ['3 m', 2.125, /“3 m” is not a number/],
  ];
  for (const [text, value, problem] of cases) {
    await type(page, 'Jump height, m', text);
    assert.ok((await page.textContent('#export')).includes(`jumpHeight: ${value},`), text);
    assert.match((await page.locator('.problem').allTextContents()).join(''), problem);
  }
});

testInEach('Convert gives the share kept per second, and guesses at no comma', async (open) => {
  const page = await open(`${PLAYGROUND}#page=convert`);
  await page.getByLabel('The constant').fill('0,998');
  await page.getByLabel('tuned at').fill('120');
  assert.equal(await page.textContent('#kept'), '0.78643884');
  await page.getByLabel('tuned at').fill('1,000');
  assert.match(await page.textContent('#problem'), /could be 1000 or 1\.000/);
});

testInEach('a link that is cut anywhere says so, until a good one is opened', async (open) => {
  const page = await open(`${TUNE}&gravity=24.5&jumpHeight=2.25`);
  const { hash } = new URL(page.url());
  const follow = (hash) =>
    page.evaluate(async (hash) => {
      location.hash = hash;
      await new Promise((done) => addEventListener('hashchange', done, { once: true }));
      return [
        !document.querySelector('#notice').hidden,
        document.querySelector('#export').textContent,
      ];
    }, hash);
  for (let end = hash.indexOf('&gravity'); end < hash.length; end++) {
    const [isTold, feel] = await follow(hash.slice(0, end));
    assert.ok(isTold && feel.includes('tuning = {}'), hash.slice(0, end));
  }
  const [isTold, feel] = await follow(hash);
  assert.ok(!isTold && feel.includes('jumpHeight: 2.25'));
});

test('a link from the first release opens', async (t) => {
  // Never change this text.
  const link = '#page=tune&air.law=approach&air.idle=3&gravity=24&jumpHeight=2.25&rampLift=true';
  const page = await open(t, PLAYGROUND + link);
  assert.match(await page.textContent('#export'), /'approach'.*24.*2\.25.*rampLift: true/s);
  assert.ok(await page.isHidden('#notice'));
});

testInEach('a feel outlives a preset, in the list and by Back', async (open) => {
  const page = await open(TUNE);
  await type(page, 'Jump height, m', '2.25');
  const own = await page.textContent('#export');
  await page.getByLabel('Preset').selectOption('Strafing shooter');
  assert.match(await page.textContent('#export'), /moves = \{ hop: true \}/);
  await page.evaluate(() => history.back());
  await page.waitForFunction((own) => document.querySelector('#export').textContent === own, own);
  await page.getByLabel('Preset').selectOption('Default');
  await page.getByLabel('Preset').selectOption('Your own');
  assert.equal(await page.textContent('#export'), own);
});

test('a glide that outlasts the plot is not given a length', async (t) => {
  const page = await open(t, `${TUNE}&glideTerminalVelocity=0.1`);
  const caption = await page.textContent('#jump figcaption');
  assert.match(caption, /is 1\.50\sm high.*glide carries over 80\.\d+\sm\. The plot stops at 10 s/);
});
