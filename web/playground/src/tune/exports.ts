// A feel in the form that each reader takes. Only what differs from the default is written.

import type { Tuning } from 'anyhz';
import { changesOf, isRead, movesOf, type Setting, type Value } from '../feel.js';
import { literal } from '../page.js';
import { SETTINGS } from './generated.js';

interface Change extends Setting {
  value: Value;
}

export const FORMATS: Record<string, (changes: Change[], moves: string[]) => string[]> = {
  JavaScript: javaScript,
  'Godot resource': godot,
  'Godot moves': godotMoves,
  Rust: rust,
  Scenario: scenario,
};

export function write(format: string, tuning: Tuning): string {
  const values = new Map(changesOf(tuning));
  const changes = SETTINGS.filter((it) => values.has(it.path) && isRead(it, tuning));
  const lines = FORMATS[format](
    changes.map((setting) => ({ ...setting, value: values.get(setting.path) ?? null })),
    Object.entries(movesOf(tuning)).flatMap(([name, isOn]) => (isOn ? [name] : [])),
  );
  return `${lines.join('\n')}\n`;
}

function javaScript(changes: Change[], moves: string[]): string[] {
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
    ...ifAny(moves, `const moves = { ${moves.map((name) => `${name}: true`).join(', ')} };`),
    `export const player = new Mover({ tuning${moves.length > 0 ? ', moves' : ''} });`,
  ];
}

function godot(changes: Change[], moves: string[]): string[] {
  const line = ({ godot: name, value, choices = [], isSwitchInGodot }: Change): string => {
    if (typeof value !== 'string') return `${name} = ${plain(value)}`;
    return `${name} = ${isSwitchInGodot ? value === choices[1] : choices.indexOf(value)}`;
  };
  return [
    '[gd_resource type="AnyhzTuning" format=3]',
    ...ifAny(
      moves,
      `; This feel also has moves (${moves.join(', ')}). Put "Godot moves" in move_set.`,
    ),
    '',
    '[resource]',
    ...changes.map(line),
  ];
}

function godotMoves(_: Change[], moves: string[]): string[] {
  return [
    '[gd_resource type="AnyhzMoves" format=3]',
    '',
    ...moves.flatMap((name) => [`[sub_resource type="Anyhz${pascal(name)}" id="${name}"]`, '']),
    '[resource]',
    ...moves.map((name) => `${snake(name)} = SubResource("${name}")`),
  ];
}

function rust(changes: Change[], moves: string[]): string[] {
  const line = ({ path, value, type, follows }: Change): string => {
    let code = plain(value);
    if (typeof value === 'string') code = `anyhz::${type}::${pascal(value)}`;
    if (type === 'Decay') code = `anyhz::Decay::from_rate(${code})?`;
    return `tuning.${snake(path)} = ${follows ? `Some(${code})` : code};`;
  };
  return [
    `let ${changes.length > 0 ? 'mut ' : ''}tuning = anyhz::Tuning::default();`,
    ...changes.map(line),
    ...ifAny(moves, 'let mut moves = anyhz_moves::Moves::default();'),
    ...moves.map((name) => `moves.${snake(name)} = Some(anyhz_moves::${pascal(name)}::default());`),
  ];
}

function scenario(changes: Change[], moves: string[]): string[] {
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
    ...ifAny(moves, '', '[moves]', ...moves.map((name) => `${snake(name)} = {}`)),
    ...inputs.flatMap((input) => ['', '[[input]]', ...input]),
  ];
}

function ifAny(moves: string[], ...lines: string[]): string[] {
  return moves.length > 0 ? lines : [];
}

function pascal(name: string): string {
  return name[0].toUpperCase() + name.slice(1);
}

function plain(value: Value): string {
  return typeof value === 'number' ? literal(value) : String(value);
}

function snake(path: string): string {
  return path.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
}
