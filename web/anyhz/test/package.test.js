import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { Arsenal, defaultTuning, Mover } from 'anyhz';
import { near } from './support.js';

const read = (path, encoding) => readFileSync(new URL(`../${path}`, import.meta.url), encoding);

test('the script, with its wasm, is under 300 KB gzipped', () => {
  const { length } = gzipSync(read('dist/anyhz.js'));
  assert.ok(length < 300_000, `it is ${length} bytes`);
});

test("the version is the workspace's", () => {
  const { version } = JSON.parse(read('package.json'));
  assert.ok(read('../../Cargo.toml', 'utf8').includes(`\nversion = "${version}"\n`));
});

test('the types name every setting', () => {
  const names = (table) =>
    Object.entries(table).flatMap(([key, value]) => [
      key,
      ...(value?.constructor === Object && !('x' in value) ? names(value) : []),
    ]);
  const mover = new Mover();
  mover.setMoves(Object.fromEntries(Object.keys(mover.getMoves()).map((name) => [name, true])));
  const tables = [mover.getMoves(), defaultTuning(), new Arsenal(mover).getSettings()];
  const types = read('dist/generated.d.ts', 'utf8');
  const isMissing = (name) => !new RegExp(`\\b${name}:`).test(types);
  assert.deepEqual(tables.flatMap(names).filter(isMissing), []);
});

test('a plain script defines a global', () => {
  const script = `${read('dist/anyhz.global.js', 'utf8')}
    const mover = new anyhz.Mover();
    mover.advance(1);
    mover.getPosition().y;`;
  near(runInNewContext(script, { atob, TextDecoder, TextEncoder }), -10);
});
