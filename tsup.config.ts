import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';

// tsup runs in each package's folder and finds this file above it. A package's entries are its `exports`.
const { exports = {} }: { exports?: Record<string, { import: { default: string } }> } = JSON.parse(
  readFileSync('package.json', 'utf8'),
);

export default defineConfig({
  entry: Object.values(exports).map((target) => target.import.default.replace(/^\.\/dist\/(.*)\.js$/, 'src/$1.ts')),
  format: ['esm', 'cjs'],
  target: 'node20',
  tsconfig: '../../tsconfig.base.json',
  // `npm run typecheck` checks the source, once for all packages.
  dts: { compilerOptions: { noCheck: true } },
  shims: true,
  clean: true,
});
