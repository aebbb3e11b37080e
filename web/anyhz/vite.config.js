import { readFileSync } from 'node:fs';
import { compress } from 'lzma1';

/** Packing takes seconds, and each format loads the file. */
const packed = new Map();

/** Imports `FILE?lzma` as that file, packed and in base 64. */
const lzma = {
  name: 'lzma',
  enforce: 'pre',
  load(id) {
    // Its `decompress` makes an encoder too, which would be 9 KB that never run.
    if (id.endsWith('/lzma1/lib/encoder.js')) return 'export class Encoder {}';
    if (!id.endsWith('?lzma')) return null;
    if (!packed.has(id)) packed.set(id, compress(readFileSync(id.slice(0, -'?lzma'.length)), 8));
    return `export default '${Buffer.from(packed.get(id)).toString('base64')}';`;
  },
};

export default {
  plugins: [lzma],
  build: {
    target: 'es2022',
    // Vite leaves a library's spaces and comments in.
    rolldownOptions: { output: { minify: true } },
    license: { fileName: 'THIRD-PARTY.md' },
    lib: {
      entry: 'src/index.ts',
      name: 'anyhz',
      formats: ['es', 'iife'],
      fileName: (format) => (format === 'es' ? 'anyhz.js' : 'anyhz.global.js'),
    },
  },
};
