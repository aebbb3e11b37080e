import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The top of the repository. */
export const ROOT = join(import.meta.dirname, '../../..');

/** An empty folder, which lasts for one test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), 'anyhz-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
