import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';

// What a release has stored must open in every later one. Never regenerate this file.
const stored = JSON.parse(readFileSync(new URL('saved-v1.json', import.meta.url)));

test('the first bytes that `save` gave open whole, in the middle of a dash', () => {
  const mover = new Mover({ level: new Level({ floor: 0 }) });
  mover.restore(Buffer.from(stored.bytes, 'base64'));
  const moves = mover.getMoves();
  for (const [name, settings] of Object.entries(stored.moves)) {
    assert.deepEqual({ ...moves[name], ...settings }, moves[name], name);
  }
  assert.ok(mover.isDoing('dash') && mover.getTuning().gravity === 12);
  mover.advance(0.5);
  assert.deepEqual(mover.getPosition(), stored.later);
});
