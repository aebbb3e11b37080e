import { readFileSync } from 'node:fs';
import { gzipAsync } from '@gfx/zopfli';

/** Imports `FILE?gzip` as that file, gzipped and in base 64. */
const gzip = {
  name: 'gzip',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('?gzip')) return null;
    const options = { numiterations: 10, blocksplittingmax: 0 };
    const bytes = await gzipAsync(readFileSync(id.slice(0, -'?gzip'.length)), options);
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
