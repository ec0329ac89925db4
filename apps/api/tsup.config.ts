import { defineConfig } from 'tsup';

const library = { index: 'src/index.ts' };

export default defineConfig({
  // `child` is what subprocesses run, and `page` what the browser runs.
  entry: { ...library, main: 'src/main.ts', child: 'src/child/main.ts', page: 'src/page/main.ts' },
  format: ['esm', 'cjs'],
  esbuildOptions(options, { format }) {
    if (format === 'cjs') options.entryPoints = library;
  },
  // Without it, the CommonJS build misreads the default export of an ES module such as p-queue.
  splitting: true,
  target: 'node20',
  tsconfig: '../../tsconfig.base.json',
  dts: { entry: library, compilerOptions: { noCheck: true } },
  shims: true,
  clean: true,
});
