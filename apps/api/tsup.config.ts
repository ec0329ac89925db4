import { withPrograms } from '../../packages/jobs/tsup.config.js';

export default [
  // The two builds run side by side, so this one spares the other's file.
  { ...withPrograms({ main: 'src/main.ts', child: 'src/child/main.ts' }), clean: ['!page.js'] },
  {
    entry: { page: 'src/page/main.tsx' },
    format: 'esm',
    platform: 'browser',
    target: 'es2022',
    splitting: false,
    minify: true,
    tsconfig: '../../tsconfig.base.json',
    noExternal: [/^@beliefspace\//],
  },
];
