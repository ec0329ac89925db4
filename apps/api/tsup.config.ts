import { defineConfig } from 'tsup';

export default defineConfig({
  // `child` is what subprocesses run, and `page` what the browser runs.
  entry: { index: 'src/index.ts', main: 'src/main.ts', child: 'src/child/main.ts', page: 'src/page/main.ts' },
  format: 'esm',
  target: 'node20',
  tsconfig: '../../tsconfig.base.json',
  dts: { entry: 'src/index.ts' },
  clean: true,
});
