// Each export of the Tune page, read back by the reader that it is for.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Level, Mover } from 'anyhz';
import { open, PLAYGROUND } from './browser.js';
import { ROOT, scratch } from './scratch.js';

const SHARED = {
  jumpHeight: 2.25,
  jumpCut: 0.5,
  gravity: 24,
  fallGravity: 31,
  glideTerminalVelocity: 6,
  dashSpeed: 18,
  dashCooldown: 0.5,
  jumpBuffer: 0.2,
  coyoteTime: 0.05,
  terminalVelocity: 40,
  fallBrake: 7,
  stepHeight: 0.25,
  maxSlopeDegrees: 50,
  rampLift: true,
  lookPeriod: 0.015,
};

/** Between them, these change each kind of setting, under every law. */
const TUNINGS = [
  {
    ...SHARED,
    ground: { speed: 7, friction: 9, pushback: 15, idle: 1e-7 },
    air: { law: 'strafe', speed: 1, acceleration: 80, friction: 0.1, stopSpeed: 2 },
  },
  {
    ground: { law: 'approach', acceleration: 30, braking: 12.5 },
    air: { idle: 3, blend: 'linear' },
  },
];

const hops = (tuning) => tuning.air.law === 'strafe';

const entriesOf = (table, prefix = '') =>
  Object.entries(table).flatMap(([key, value]) =>
    value?.constructor === Object ? entriesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
const snake = (text) => text.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', ...options });

/** Calls `check` with the text that the page copies for each tuning. */
async function eachExport(t, format, check) {
  for (const tuning of TUNINGS) {
    const link = new URLSearchParams([['page', 'tune'], ...entriesOf(tuning)]);
    const page = await open(t, `${PLAYGROUND}#${link}`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.getByLabel('Format').selectOption(format);
    await page.locator('#copy-export').click();
    await page.getByText('Copied').waitFor();
    const text = await page.evaluate(() => navigator.clipboard.readText());
    await page.close();
    check(text, tuning);
  }
}

test('Node reads the JavaScript', (t) =>
  eachExport(t, 'JavaScript', (text, tuning) => {
    const input = `${text}console.log(JSON.stringify([player.getTuning(), player.getMoves()]));`;
    const read = run(process.execPath, ['--input-type=module'], {
      input,
      cwd: import.meta.dirname,
    });
    const mover = new Mover({ tuning, moves: { hop: hops(tuning) } });
    assert.deepEqual(JSON.parse(read), [mover.getTuning(), mover.getMoves()]);
  }));

test('the command plays the scenario as the package would', (t) =>
  eachExport(t, 'Scenario', (text, tuning) => {
    const file = join(scratch(t), 'feel.toml');
    writeFileSync(file, text);
    assert.equal(text.includes('hop'), hops(tuning));
    const { frames } = JSON.parse(
      run('cargo', ['run', '--quiet', '--', 'simulate', file, '--format', 'json']),
    );

    const mover = new Mover({
      level: new Level({ floor: 0 }),
      tuning,
      moves: { hop: hops(tuning) },
    });
    mover.setWalk({ x: 1, z: 0 });
    mover.advanceTo(0.5);
    mover.setJump(true);
    mover.dash({ x: 1, z: 0 });
    mover.advanceTo(1.5);
    mover.setWalk({ x: 0, z: 0 });
    mover.setJump(false);
    mover.advanceTo(3);
    assert.deepEqual(frames.at(-1).position, Object.values(mover.getPosition()));
  }));

test('rustc compiles the Rust', (t) => {
  const folder = scratch(t);
  const manifest = `
    package = { name = "exported-feel", edition = "2024" }
    dependencies.anyhz = { path = ${JSON.stringify(join(ROOT, 'crates/anyhz'))}, features = ["serde"] }
    dependencies.anyhz-moves.path = ${JSON.stringify(join(ROOT, 'crates/anyhz-moves'))}
    dependencies.serde_json = "1"`;
  writeFileSync(join(folder, 'Cargo.toml'), manifest);
  cpSync(join(ROOT, 'Cargo.lock'), join(folder, 'Cargo.lock'));
  mkdirSync(join(folder, 'src'));
  return eachExport(t, 'Rust', (text, tuning) => {
    const main = `fn main() -> Result<(), Box<dyn std::error::Error>> {
      ${text} ${hops(tuning) ? 'assert!(moves.hop.is_some());' : ''} Ok(serde_json::to_writer(std::io::stdout(), &tuning)?) }`;
    writeFileSync(join(folder, 'src/main.rs'), main);
    const args = ['run', '--quiet', '--target-dir', join(ROOT, 'target/exported-feel')];
    const read = new Map(entriesOf(JSON.parse(run('cargo', args, { cwd: folder }))));
    for (const [path, value] of entriesOf(tuning)) assert.equal(read.get(snake(path)), value, path);
  });
});

test('Godot loads the resources, with the addon that `cargo xtask test-godot` built', async (t) => {
  const project = scratch(t);
  cpSync(join(ROOT, 'godot/addons'), join(project, 'addons'), { recursive: true });
  cpSync(join(import.meta.dirname, 'read_feel.gd'), join(project, 'read_feel.gd'));
  mkdirSync(join(project, '.godot'));
  writeFileSync(
    join(project, '.godot/extension_list.cfg'),
    'res://addons/anyhz/anyhz.gdextension\n',
  );
  writeFileSync(join(project, 'project.godot'), 'config_version=5\n');
  const load = (text) => {
    writeFileSync(join(project, 'feel.tres'), text);
    run(process.env.GODOT ?? 'godot', [
      '--headless',
      '--path',
      project,
      '--script',
      'read_feel.gd',
    ]);
    return JSON.parse(readFileSync(join(project, 'feel.json'), 'utf8'));
  };
  await eachExport(t, 'Godot moves', (text, tuning) => {
    assert.equal(String(load(text).hop).includes('AnyhzHop'), hops(tuning));
  });
  await eachExport(t, 'Godot resource', (text, tuning) => {
    const read = load(text);
    for (const [path, value] of entriesOf(tuning)) {
      if (path === 'air.blend') assert.equal(read.air_linear_blend, true);
      else assert.equal(read[snake(path).replace('.', '_')], value, path);
    }
  });
});
