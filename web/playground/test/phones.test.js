import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, PHONES, PLAYGROUND, testInEach } from './browser.js';

/** Whether the middle of an element is on the screen, with nothing over it. */
const isInView = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};

for (const viewport of PHONES) {
  const size = `${viewport.width} by ${viewport.height}`;

  testInEach(`at ${size}, each setting shows as it takes the focus`, async (open) => {
    const page = await open(`${PLAYGROUND}#page=tune`, { viewport });
    await page.getByLabel('Preset').focus();
    for (const key of [...Array(22).fill('Tab'), ...Array(22).fill('Shift+Tab')]) {
      await page.keyboard.press(key);
      // A list is an unseen element over its own picture, so it is its row that is looked for.
      const row = await page.evaluateHandle(
        () => document.activeElement.closest('.lil-controller') ?? document.activeElement,
      );
      assert.ok(await row.evaluate(isInView), await row.textContent());
    }
    assert.ok(await page.locator('#jump h2').evaluate(isInView));
    for (const name of ['Convert', 'Tune']) {
      await page.getByRole('button', { name, exact: true }).click();
      const width = await page.evaluate(() => document.querySelector('main').scrollWidth);
      assert.ok(width <= viewport.width, `${name} is ${width} wide`);
    }
  });

  test(`at ${size}, Play shows its buttons and charges, and a tap dashes`, async (t) => {
    const page = await open(t, PLAYGROUND, { viewport, hasTouch: true, isMobile: true });
    for (const button of await page.locator('#play button').all()) {
      assert.ok(await button.evaluate(isInView), await button.textContent());
    }
    const [status, gaps] = await Promise.all(
      ['#status', '#gaps'].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(
      status.x >= 0 && (status.x >= gaps.x + gaps.width || status.y >= gaps.y + gaps.height),
    );
    await page.getByRole('button', { name: 'Dash' }).tap();
    await page.waitForFunction(
      () => !document.querySelector('#position').textContent.endsWith('22.0'),
    );
  });
}
