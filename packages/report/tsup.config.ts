import { defineConfig } from 'tsup';
import shared from '../../tsup.config.js';
import { SCRIPTS } from './src/kit/scripts.js';

const contents = `export const SCRIPTS = ${JSON.stringify(SCRIPTS)};`;

export default defineConfig({
  ...shared,
  esbuildPlugins: [
    { name: 'scripts', setup: (build) => build.onLoad({ filter: /kit.scripts\.ts$/ }, () => ({ contents })) },
  ],
});
