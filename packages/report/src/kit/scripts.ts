import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

function bundle(name: string): string {
  const entryPoints = [fileURLToPath(new URL(`../browser/${name}.ts`, import.meta.url))];
  return buildSync({ entryPoints, bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0].text;
}

/** What pages run. The build puts these values in place of this module, so users install no bundler. */
export const SCRIPTS = { downloads: bundle('downloads'), map: bundle('map') };
