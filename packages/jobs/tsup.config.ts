import type { Options } from 'tsup';

/** A library, and programs that it starts, which are built as ES modules alone. */
export function withPrograms(programs: Record<string, string>): Options {
  const library = { index: 'src/index.ts' };
  return {
    entry: { ...library, ...programs },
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
  };
}

export default withPrograms({ child: 'src/child/main.ts' });
