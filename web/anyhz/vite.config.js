import { readFileSync } from 'node:fs';
import { compress } from 'lzma1';

/** Imports `FILE?lzma` as that file, packed and in base 64. */
const lzma = {
  name: 'lzma',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('?lzma')) return null;
    const bytes = compress(readFileSync(id.slice(0, -'?lzma'.length)), 6);
    return `export default '${Buffer.from(bytes).toString('base64')}';`;
  },
};

export default {
  plugins: [lzma],
  build: {
    target: 'es2022',
    license: { fileName: 'THIRD-PARTY.md' },
    lib: {
      entry: 'src/index.ts',
      name: 'anyhz',
      formats: ['es', 'iife'],
      fileName: (format) => (format === 'es' ? 'anyhz.js' : 'anyhz.global.js'),
    },
  },
};
