// Plays a game that Godot has exported to a folder, and prints its console.
// Use `cargo xtask test-export --web`.

import { test } from 'node:test';
import { preview } from 'vite';
import { open } from '../playground/test/browser.js';

test('the exported game runs to its end', async (t) => {
  const server = await preview({
    configFile: false,
    build: { outDir: process.argv[2] },
    preview: { host: '127.0.0.1', port: 0 },
  });
  t.after(() => server.close());
  const page = await open(t, 'about:blank', {
    // The arena asks for the mouse as it starts, which a browser refuses until there is a click.
    prepare: () => (Element.prototype.requestPointerLock = () => {}),
  });
  const ended = new Promise((resolve, reject) => {
    page.on('pageerror', reject);
    page.on('console', (message) => {
      console.log(message.text());
      if (message.text().endsWith(' failed')) resolve();
    });
  });
  await Promise.all([page.goto(server.resolvedUrls.local[0]), ended]);
});
