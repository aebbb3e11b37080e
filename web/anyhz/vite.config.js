import { readFileSync } from 'node:fs';
import { gzipAsync } from '@gfx/zopfli';

/** Each format asks for the same file, and packing is most of the build. */
const packed = {};

/** Imports `FILE?gzip` as that file, gzipped and in base 64. */
const gzip = {
  name: 'gzip',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('?gzip')) return null;
    const options = { numiterations: 10, blocksplittingmax: 0 };
    const file = id.slice(0, -'?gzip'.length);
    const bytes = await (packed[id] ??= gzipAsync(readFileSync(file), options));
    return `export default '${Buffer.from(bytes).toString('base64')}';`;
  },
};

export default {
  plugins: [gzip],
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
