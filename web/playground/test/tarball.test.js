// The manual's first example, in a project that has only the tarball, three.js and Vite.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import anyhz from 'anyhz/package.json' with { type: 'json' };
import { BoxGeometry } from 'three';
import web from '../../package.json' with { type: 'json' };
import { open } from './browser.js';
import { ROOT, scratch } from './scratch.js';

/** A floor, a step 0.25 m high from z = -3, and a wall at z = -8. */
async function writeLevel(file) {
  const [gltf, cube] = [new Document(), new BoxGeometry()];
  const buffer = gltf.createBuffer();
  const list = (type, { array }) => gltf.createAccessor('', buffer).setType(type).setArray(array);
  const faces = gltf
    .createPrimitive()
    .setAttribute('POSITION', list('VEC3', cube.attributes.position));
  const mesh = gltf.createMesh().addPrimitive(faces.setIndices(list('SCALAR', cube.index)));
  const scene = gltf.createScene();
  for (const [y, z, height, depth] of [
    [-0.5, 0, 1, 40],
    [0, -6, 0.5, 6],
    [2, -9, 4, 2],
  ]) {
    scene.addChild(
      gltf.createNode().setMesh(mesh).setTranslation([0, y, z]).setScale([20, height, depth]),
    );
  }
  await new NodeIO().write(file, gltf);
}

test("the manual's game walks a glTF level", async (t) => {
  const game = scratch(t);
  const [, example] = readFileSync(join(ROOT, 'docs/web.md'), 'utf8').match(/```js\n(.*?)```/s);
  writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(game, 'index.html'), '<script type="module" src="/main.js"></script>');
  writeFileSync(join(game, 'main.js'), `${example}window.player = player;`);
  mkdirSync(join(game, 'public'));
  await writeLevel(join(game, 'public/level.glb'));
  const others = ['three', 'vite'].map((name) => `${name}@${web.devDependencies[name]}`);
  const tarball = join(ROOT, `dist/anyhz-${anyhz.version}.tgz`);
  execFileSync('npm', ['install', '--no-audit', '--prefer-offline', tarball, ...others], {
    cwd: game,
  });

  const vite = await import(pathToFileURL(join(game, 'node_modules/vite/dist/node/index.js')));
  const server = await vite.createServer({
    root: game,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  try {
    await server.listen();
    const page = await open(t, server.resolvedUrls.local[0]);
    await page.waitForFunction(() => window.player?.isGrounded);
    await page.keyboard.down('w');
    await page.waitForFunction(() => window.player.getWall() && window.player.getPosition().z < -5);
    const { y, z } = await page.evaluate(() => window.player.getPosition());
    assert.ok(Math.abs(y - 0.25) < 0.002 && Math.abs(z + 7.6) < 0.002, `it is at ${y}, ${z}`);
  } finally {
    await server.close();
  }
});
