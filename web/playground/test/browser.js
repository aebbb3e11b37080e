import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

/** No test depends on speed. This only ends one that would never finish. */
const PATIENCE = 300_000;

const OFFLINE = ['quic', 'background-networking', 'component-update', 'sync'].map(
  (it) => `--disable-${it}`,
);

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
if (!executablePath) throw new Error('put chromium on PATH, or its path in CHROMIUM');

const browser = await chromium.launch({
  executablePath,
  args: [...OFFLINE, '--enable-unsafe-swiftshader'],
  timeout: PATIENCE,
});
after(() => browser.close());

/** The built playground, as it is opened from a disk. */
export const PLAYGROUND = new URL('../../../dist/playground/index.html', import.meta.url).href;

/** Opens a page for one test, which fails if the page throws. */
export async function open(t, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 760, height: 420 }, ...options });
  const [page, errors] = [await context.newPage(), []];
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => errors.push(error));
  t.after(async () => {
    await context.close();
    if (errors.length > 0) throw errors[0];
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}
