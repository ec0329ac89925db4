// Each packed package, as someone meets it who installs that one alone.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { build } from 'esbuild';
import { publint } from 'publint';
import { startBrowser } from '../packages/report/test/browser.js';
import { ROOT } from '../scripts/workspaces.js';
import { exampleOf } from './support/examples.js';
import { runMainJob } from './support/main-job.js';
import { installProjects } from './support/projects.js';
import { bash } from './support/shell.js';
import { tinyHub } from './support/stand-ins.js';
import { compile } from './support/types.js';

const projects = await installProjects();
const named = (name) => projects.find((project) => project.name === `@beliefspace/${name}`);
const libraries = projects.filter(({ manifest }) => manifest.exports);

const examples = libraries.flatMap(({ folder, project }) => {
  const { esm, cjs } = exampleOf(folder);
  writeFileSync(join(project, 'example.mjs'), esm);
  writeFileSync(join(project, 'example.cjs'), cjs);
  return [join(project, 'example.mjs'), join(project, 'example.cjs')];
});
const declarations = ({ project, name }) => join(project, 'node_modules', name, 'dist/index.d.ts');
const types = compile(libraries.flatMap((library, i) => [declarations(library), ...examples.slice(2 * i, 2 * i + 2)]));

describe('tarballs', () => {
  for (const { name, tarball } of projects) {
    test(`${name} passes publint and attw, and holds the licence`, async () => {
      const { messages } = await publint({ pack: { tarball: new Uint8Array(tarball).buffer }, level: 'warning' });
      assert.deepEqual(messages, []);
      const packed = createPackageFromTarballData(tarball);
      assert.deepEqual((await checkPackage(packed)).problems ?? [], []);
      assert.equal(packed.readFile(`/node_modules/${name}/LICENSE`), readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
    });
  }
});

describe('installed alone, with a tiny model for the default', { concurrency: 2 }, () => {
  test('@beliefspace/cli runs the main job', () => runMainJob(named('cli').project));

  for (const library of libraries) {
    const { name, folder, project } = library;
    test(`${name}: its README's example prints the same from ESM and CommonJS`, async () => {
      const printed = await bash('node example.mjs', project, tinyHub);
      assert.match(printed, /\w/);
      assert.equal(await bash('node example.cjs', project, tinyHub), printed);
    });

    test(`${name}: its types are sound, and each export has a comment or a place in the README`, () => {
      assert.equal(types.errors(join(project, 'example.')) + types.errors(join(project, 'node_modules', name)), '');
      const readme = readFileSync(join(folder, 'README.md'), 'utf8');
      const undocumented = types.uncommented(declarations(library)).filter((id) => !readme.match(`\\b${id}\\b`));
      assert.deepEqual(undocumented, []);
    });
  }
});

const browser = await startBrowser();
after(() => browser.close());

/** Logs JSON, to five digits since two engines may round differently. */
const PLAIN_LOG = `const print = console.log;
console.log = (...values) => print(JSON.stringify(values, (_, x) => (typeof x === 'number' ? x.toPrecision(5) : x)));`;

/** UMAP loads lazily, and only for more beliefs than a README's example has. */
const UMAP = `import { umapLayout } from '@beliefspace/geometry';
const spiral = { count: 30, dimensions: 3, values: Float32Array.from({ length: 90 }, (_, i) => i * Math.sin(i)) };
globalThis.finished = finished.then(async () => console.log((await umapLayout(spiral)).points.values.every(isFinite)));`;

for (const { name, folder, project, installed } of ['network', 'geometry', 'dissonance', 'prediction'].map(named)) {
  test(`${name} brings in no ONNX runtime, and its example prints the same in Chromium as in Node`, async () => {
    assert.doesNotMatch(installed.join(' '), /onnx/);
    const { imports, body } = exampleOf(folder);
    const contents = `${imports}\n${PLAIN_LOG}\nglobalThis.finished = ${body};\n${name.endsWith('geometry') ? UMAP : ''}`;
    const stdin = { contents, resolveDir: project };
    const { outputFiles } = await build({ stdin, bundle: true, platform: 'browser', write: false, logLevel: 'error' });
    const { page, problems: logged } = await browser.open(`<!doctype html><script>${outputFiles[0].text}</script>`);
    await page.evaluate('globalThis.finished');
    writeFileSync(join(project, 'plain.mjs'), contents);
    assert.equal(`${logged.join('\n')}\n`, await bash('node plain.mjs', project));
  });
}
