// A tuning in the form that each reader takes. Only what differs from the default is written.

import type { Tuning } from 'anyhz';
import { changesOf, isRead, type Setting, type Value } from '../feel.js';
import { literal } from '../page.js';
import { SETTINGS } from './generated.js';

interface Change extends Setting {
  value: Value;
}

export const FORMATS: Record<string, (changes: Change[]) => string[]> = {
  JavaScript: javaScript,
  'Godot resource': godot,
  Rust: rust,
  Scenario: scenario,
};

export function write(format: string, tuning: Tuning): string {
  const values = new Map(changesOf(tuning));
  const changes = SETTINGS.filter((it) => values.has(it.path) && isRead(it, tuning));
  const lines = FORMATS[format](
    changes.map((setting) => ({ ...setting, value: values.get(setting.path) ?? null })),
  );
  return `${lines.join('\n')}\n`;
}

function javaScript(changes: Change[]): string[] {
  const entry = ({ path, value }: Change): string =>
    `${path.split('.').at(-1)}: ${typeof value === 'string' ? `'${value}'` : value}`;
  const tables = ['ground', 'air'].flatMap((side) => {
    const own = changes.filter(({ path }) => path.startsWith(`${side}.`));
    return own.length > 0 ? [`${side}: { ${own.map(entry).join(', ')} }`] : [];
  });
  const entries = [...tables, ...changes.filter(({ path }) => !path.includes('.')).map(entry)];
  const body = entries.map((text) => `\n  ${text},`).join('');
  return [
    "import { Mover } from 'anyhz';",
    '',
    `const tuning = {${body && `${body}\n`}};`,
    'export const player = new Mover({ tuning });',
  ];
}

function godot(changes: Change[]): string[] {
  const line = ({ godot: name, value, choices = [], isSwitchInGodot }: Change): string => {
    if (typeof value !== 'string') return `${name} = ${plain(value)}`;
    return `${name} = ${isSwitchInGodot ? value === choices[1] : choices.indexOf(value)}`;
  };
  return ['[gd_resource type="AnyhzTuning" format=3]', '', '[resource]', ...changes.map(line)];
}

function rust(changes: Change[]): string[] {
  const line = ({ path, value, type, follows }: Change): string => {
    let code = plain(value);
    if (typeof value === 'string')
      code = `anyhz::${type}::${value[0].toUpperCase()}${value.slice(1)}`;
    if (type === 'Decay') code = `anyhz::Decay::from_rate(${code})?`;
    return `tuning.${snake(path)} = ${follows ? `Some(${code})` : code};`;
  };
  return [
    `let ${changes.length > 0 ? 'mut ' : ''}tuning = anyhz::Tuning::default();`,
    ...changes.map(line),
  ];
}

function scenario(changes: Change[]): string[] {
  const line = ({ path, value }: Change): string =>
    `${snake(path)} = ${typeof value === 'string' ? `"${value}"` : plain(value)}`;
  const inputs = [
    ['at = 0.0', 'walk = [1, 0]'],
    ['at = 0.5', 'jump = true', 'dash = [1, 0]'],
    ['at = 1.5', 'walk = [0, 0]', 'jump = false'],
  ];
  return [
    'duration = 3.0',
    'floor = 0.0',
    '',
    '[tuning]',
    ...changes.map(line),
    ...inputs.flatMap((input) => ['', '[[input]]', ...input]),
  ];
}

function plain(value: Value): string {
  return typeof value === 'number' ? literal(value) : String(value);
}

function snake(path: string): string {
  return path.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
