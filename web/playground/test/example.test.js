// The third-person example.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { runnerImport } from 'vite';
import { open } from './browser.js';

const { Game } = (await runnerImport(join(import.meta.dirname, '../../example/src/game.ts')))
  .module;
const v = (x, y, z) => ({ x, y, z });

function press({ hero, level }, button, seconds) {
  hero.mover.setButton(button, true);
  level.advance(seconds);
  hero.mover.setButton(button, false);
}

test('a roll goes as far as its clip', () => {
  const game = new Game();
  press(game, 'roll', 1);
  assert.ok(Math.abs(game.hero.mover.getPosition().z - 3) < 1e-3);
});

test('an enemy comes round a hedge, and a strike knocks it down', () => {
  const game = new Game();
  const { hero, enemies, level } = game;
  hero.mover.teleport(v(-6, 0, 0));
  enemies[0].mover.teleport(v(-5.5, 0, -4));
  while (enemies[0].mover.getPosition().z < -1.5 && level.time < 5) level.advance(0.05);
  assert.ok(level.time < 5);
  press(game, 'strike', 0.5);
  assert.notEqual(enemies[0].mover.getTimer('down'), null);
});

test('the lift reaches the ledge, the gems open the door, and a saved game keeps all that', () => {
  const game = new Game();
  const { hero, enemies, level } = game;
  for (const { mover } of enemies) mover.startTimer('down', 99);
  hero.mover.teleport(v(-7.5, 0.1, -12));
  level.advance(7.2);
  hero.mover.walkTo(v(-11.5, 4, -11.5));
  level.advance(1.5);
  assert.match(game.goal, /3 more/);
  for (const place of [v(0, 0, 1), v(11.5, 2, 11.5), v(11, 0, -11), v(0, 0, -12)]) {
    hero.mover.teleport(place);
    level.advance(0.2);
  }

  const loaded = new Game();
  assert.throws(() => loaded.load(game.save().slice(0, -8)));
  assert.match(loaded.goal, /4 more/);
  loaded.load(game.save());
  assert.match(loaded.goal, /door is open/);
  loaded.level.advance(2);
  loaded.hero.mover.walkTo(v(0, 0, -18));
  loaded.level.advance(2);
  assert.match(loaded.goal, /have them all/);
});

test('a hero who stands among the enemies loses each heart, and starts again', () => {
  const [game, hearts] = [new Game(), []];
  game.hero.mover.teleport(v(2, 0, -6));
  while (hearts.length < 5 && game.level.time < 30) {
    if (game.hearts !== hearts.at(-1)) hearts.push(game.hearts);
    game.level.advance(0.1);
  }
  assert.deepEqual(hearts, [3, 2, 1, 0, 3]);
  assert.ok(Math.abs(game.hero.mover.getPosition().z - 7) < 1e-6);
});

test('a fight is the same at any frame rate, and across a saved game', () => {
  const fight = (hz, savesAt) => {
    let game = new Game();
    const falls = new Set();
    game.hero.mover.teleport(v(2, 0, -6));
    for (let second = 1; second <= 8; second++) {
      for (let frame = 1; frame <= hz; frame++) game.level.advanceTo(second - 1 + frame / hz);
      game.hero.mover.setButton('strike', second % 2 === 0);
      for (const enemy of game.enemies)
        if (enemy.mover.getTimer('down')) falls.add(enemy.mover.solid);
      if (second !== savesAt) continue;
      const saved = game.save();
      (game = new Game()).load(saved);
    }
    assert.ok(falls.size > 0);
    return game.level.checksum;
  };
  assert.equal(new Set([fight(7), fight(60), fight(144, 3)]).size, 1);
});

test('it plays in a browser', async (t) => {
  const url = new URL('../../../dist/example/index.html', import.meta.url).href;
  const page = await open(t, url, { viewport: { width: 320, height: 200 } });
  await page.getByText('4 more gems').waitFor();
  await page.keyboard.down('w');
  await page.getByText('3 more gems').waitFor();
});
