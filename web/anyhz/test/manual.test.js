import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

test("the manual's examples that need no page run", () => {
  const manual = readFileSync(new URL('../../../docs/web.md', import.meta.url), 'utf8');
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  const pageless = examples.filter((code) => !code.includes('document'));
  assert.ok(pageless.length >= 3);
  for (const input of pageless) {
    execFileSync(process.execPath, ['--input-type=module'], { input, cwd: import.meta.dirname });
  }
});
