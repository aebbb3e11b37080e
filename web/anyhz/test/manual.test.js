// The manual's examples that need no page. The browser tests play the others.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

for (const page of ['web-recipes.md', 'web-reference.md']) {
  const manual = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
  test(`the examples of ${page} run`, async (t) => {
    t.mock.method(console, 'assert', (claim) => assert.ok(claim));
    t.mock.method(console, 'log', () => {});
    const examples = [...manual.matchAll(/```js\n(.*?)```/gs)];
    assert.ok(examples.length >= 3);
    for (const [, code] of examples) {
      const resolved = code.replace(
        /from '(.*)'/g,
        (_, name) => `from '${import.meta.resolve(name)}'`,
      );
      await import(`data:text/javascript,${encodeURIComponent(resolved)}`);
    }
  });
}
