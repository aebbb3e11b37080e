import type { Rate } from './decay.js';
import type { Handling, Tuning } from './generated.js';
import { fromRust } from './settings.js';
import { wasm } from './wasm.js';

export type { Handling, Tuning };

/** Any of the settings. Those that are left out stay as they are. */
export type TuningChanges = Partial<Omit<Tuning<Rate>, 'ground' | 'air'>> & {
  ground?: Partial<Handling<Rate>>;
  air?: Partial<Handling<Rate>>;
};

/** A new copy of the default tuning. */
export function defaultTuning(): Tuning {
  return fromRust(wasm.default_tuning());
}
