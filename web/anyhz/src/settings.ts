// Settings cross as the objects that Rust reads and writes, so no setting is named here.

import { isTable, keys, mistake } from './check.js';
import { rateOf, type Rate } from './decay.js';

type Table = Record<string, unknown>;

export function camel(word: string): string {
  return word.replace(/_(.)/g, (_, next: string) => next.toUpperCase());
}

export function fromRust<T>(settings: unknown): T {
  return respell(settings, camel) as T;
}

export function toRust(settings: unknown): unknown {
  return respell(settings, (word) =>
    word.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
  );
}

/** The only array that Rust writes is a vector. */
function respell(value: unknown, spell: (word: string) => string): unknown {
  if (typeof value === 'string') return spell(value);
  if (Array.isArray(value))
    return { x: value[0] as number, y: value[1] as number, z: value[2] as number };
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [spell(key), respell(inner, spell)]);
  return Object.fromEntries(entries);
}

/** `base` with the changes, which must be of the kinds that it holds. */
export function merge<T>(name: string, base: T, changes: unknown): T {
  if (isTable(base)) {
    keys(name, changes, Object.keys(base));
    const merged: Table = { ...base };
    for (const [key, change] of Object.entries(changes as Table)) {
      if (change !== undefined) merged[key] = merge(`${name}.${key}`, base[key], change);
    }
    return merged as T;
  }
  if (typeof base === 'number' || base === null) {
    // Rust says whether this setting can be unset.
    if (changes === null) return null as T;
    const value = isTable(changes) ? rateOf(changes as Rate) : changes;
    if (!Number.isFinite(value)) throw mistake(name, 'a finite number', value);
    return value as T;
  }
  if (typeof changes !== typeof base) throw mistake(name, `a ${typeof base}`, changes);
  return changes as T;
}
