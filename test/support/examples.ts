import { join } from 'node:path';
import { codeBlocks } from './markdown.js';
import { withMockLanguageModel } from './stand-ins.js';

const IMPORT = /^import (\{[^}]+\}) from ('.+');$/gm;

/** A README's first example as written, as CommonJS, and as a module without top-level await. */
export function exampleOf(folder: string) {
  const esm = withMockLanguageModel(codeBlocks(join(folder, 'README.md')).find(({ lang }) => lang === 'js').text);
  const imports = esm.match(IMPORT).join('\n');
  const body = `(async () => {${esm.replace(IMPORT, '')}\n})()`;
  return { esm, cjs: `${imports.replace(IMPORT, 'const $1 = require($2);')}\n${body};`, imports, body };
}
