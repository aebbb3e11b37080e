import { viteSingleFile } from 'vite-plugin-singlefile';

// A browser loads no module beside a page that was opened from a disk, so it is all one file.
export default {
  plugins: [viteSingleFile()],
  build: {
    outDir: '../../dist/example',
    emptyOutDir: true,
    license: { fileName: 'THIRD-PARTY.md' },
  },
};
