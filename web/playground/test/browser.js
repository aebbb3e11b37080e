import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { chromium, firefox } from 'playwright-core';

/** No test depends on speed. This only ends one that would never finish. */
const PATIENCE = Number(process.env.PATIENCE ?? 300_000);

const OFFLINE = ['quic', 'background-networking', 'component-update', 'sync'].map(
  (it) => `--disable-${it}`,
);

function locate(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  if (process.env[variable] ?? found) return process.env[variable] ?? found;
  throw new Error(`put ${names[0]} on PATH, or its path in ${variable}`);
}

const LAUNCHERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: locate('CHROMIUM', 'chromium'),
      args: [...OFFLINE, '--enable-unsafe-swiftshader'],
      timeout: PATIENCE,
    }),
  // This channel drives a stock Firefox, by WebDriver BiDi.
  Firefox: () =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: locate('FIREFOX', 'firefox-esr', 'firefox'),
      timeout: PATIENCE,
    }),
};

/** Debian's Firefox cannot be told to pretend about media features, so they are left as they are. */
const CONTEXT = {
  viewport: { width: 760, height: 500 },
  colorScheme: null,
  contrast: null,
  forcedColors: null,
  reducedMotion: null,
};

const launched = {};
after(() => Promise.all(Object.values(launched).map(async (it) => (await it).close())));

/** The built playground, as it is opened from a disk. */
export const PLAYGROUND = new URL('../../../dist/playground/index.html', import.meta.url).href;

/** A phone's page, upright and on its side. */
export const PHONES = [
  { width: 390, height: 664 },
  { width: 667, height: 331 },
];

/** Opens a page for one test, which fails if the page throws. */
export async function open(t, url, { browser = 'Chromium', prepare, ...options } = {}) {
  const running = await (launched[browser] ??= LAUNCHERS[browser]());
  const context = await running.newContext({ ...CONTEXT, ...options });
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

/** A test for each browser. It is given a function that opens a page in that one. */
export function testInEach(name, run) {
  for (const browser of Object.keys(LAUNCHERS)) {
    test(`${name}, in ${browser}`, (t) => run((url, more) => open(t, url, { browser, ...more })));
  }
}
