// The manual's pages, each in a project that has only the tarball, Vite and what it imports.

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

/** Serves a project whose files `write` has made, and calls `check` with its page. */
async function playProject(t, packages, write, check) {
  const game = scratch(t);
  writeFileSync(join(game, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(game, 'index.html'), '<script type="module" src="/main.jsx"></script>');
  await write(game);
  const others = ['three', 'vite'].map((name) => `${name}@${web.devDependencies[name]}`);
  const tarball = join(ROOT, `dist/anyhz-${anyhz.version}.tgz`);
  const install = ['install', '--no-audit', '--prefer-offline', tarball, ...others, ...packages];
  execFileSync('npm', install, { cwd: game });

  const vite = await import(pathToFileURL(join(game, 'node_modules/vite/dist/node/index.js')));
  const server = await vite.createServer({
    root: game,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  try {
    await server.listen();
    await check(await open(t, server.resolvedUrls.local[0]));
  } finally {
    await server.close();
  }
}

/** The examples of one of the manual's pages, in a language. */
function examples(page, language) {
  const text = readFileSync(join(ROOT, 'docs', page), 'utf8');
  return [...text.matchAll(new RegExp(`\`{3}${language}\n(.*?)\`{3}`, 'gs'))].map(
    ([, code]) => code,
  );
}

test("the manual's games walk and roll in a glTF level", (t) => {
  const write = (game) => {
    const [first, ending] = examples('web.md', 'js');
    const third = first.slice(0, first.indexOf('const player')) + ending;
    writeFileSync(join(game, 'main.jsx'), `${first}window.player = player;`);
    writeFileSync(
      join(game, 'third.html'),
      `<script type="module">${third}window.player = player;</script>`,
    );
    mkdirSync(join(game, 'public'));
    return writeLevel(join(game, 'public/level.glb'));
  };
  return playProject(t, [], write, async (page) => {
    const isAt = async (...wanted) => {
      const { y, z } = await page.evaluate(() => window.player.getPosition());
      assert.ok(Math.hypot(y - wanted[0], z - wanted[1]) < 0.002, `it is at ${y}, ${z}`);
    };
    await page.waitForFunction(() => window.player?.isGrounded);
    await page.keyboard.down('w');
    await page.waitForFunction(() => window.player.getWall() && window.player.getPosition().z < -5);
    await page.keyboard.up('w');
    await isAt(0.25, -7.6);

    await page.goto(new URL('third.html', page.url()).href);
    await page.waitForFunction(() => window.player?.isGrounded);
    await page.keyboard.press('Shift');
    await page.waitForFunction(
      () => window.player.getPosition().z < -1 && window.player.motionName === null,
    );
    await isAt(0.25, -4);
  });
});

test("the manual's React Three Fiber recipe rides its lift, in strict mode", (t) => {
  const write = (game) => {
    const [recipe] = examples('web-recipes.md', 'jsx');
    const spied = recipe.replace('return () => {', 'window.game = game.current; $&');
    const start = `
      import { StrictMode } from 'react';
      import { createRoot } from 'react-dom/client';
      createRoot(document.body.appendChild(document.createElement('div'))).render(<StrictMode><App /></StrictMode>);`;
    writeFileSync(join(game, 'main.jsx'), spied + start);
  };
  return playProject(
    t,
    ['react@19', 'react-dom@19', '@react-three/fiber@9'],
    write,
    async (page) => {
      await page.waitForFunction(
        () => window.game?.player.isGrounded && window.game.player.getPosition().y > 2,
      );
      const gap = await page.evaluate(
        () => window.game.player.getPosition().y - window.game.level.objects[0].position.y,
      );
      assert.ok(Math.abs(gap - 0.25) < 1e-3, `it is ${gap} above the lift`);
    },
  );
});
