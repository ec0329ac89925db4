// A contributor's change and a release, rehearsed in copies of the repository.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { ROOT, workspaces } from '../scripts/workspaces.js';
import { bash } from './support/shell.js';
import { snapshot } from './support/snapshot.js';

const TRIPLETS_AND_DEPENDANTS = ['triplets', 'training', 'workflows', 'jobs', 'api', 'cli'].map(
  (id) => `@beliefspace/${id}`,
);

test('a change to one package makes turbo rebuild and retest only it and its dependants', async () => {
  const repository = await snapshot();
  const plan = async () =>
    JSON.parse(await bash('"$ROOT/node_modules/.bin/turbo" run test --dry=json', repository)).tasks;
  const cached = new Set((await plan()).map(({ hash }) => hash));
  appendFileSync(join(repository, 'packages/triplets/src/index.ts'), '// A change.\n');
  const stale = (await plan()).filter(({ hash }) => !cached.has(hash)).map(({ taskId }) => taskId);
  assert.deepEqual(stale.sort(), TRIPLETS_AND_DEPENDANTS.flatMap((name) => [`${name}#build`, `${name}#test`]).sort());
});

test('changeset version gives versions that fit together, and a dry run publishes every package', async () => {
  const repository = await snapshot();
  const inCopy = (folder, file) => join(repository, relative(ROOT, folder), file);
  const everyPackage = workspaces.map(({ name }) => `'${name}': patch\n`).join('');
  writeFileSync(join(repository, '.changeset/trial.md'), `---\n${everyPackage}---\n\nA trial.\n`);
  for (const { folder } of workspaces) cpSync(join(folder, 'dist'), inCopy(folder, 'dist'), { recursive: true });

  // Offline, the lock file can be renewed only if the workspaces still satisfy each other's ranges.
  const output = await bash(
    `"$ROOT/node_modules/.bin/changeset" version >&2
    npm install --package-lock-only --offline >&2
    npm publish --workspaces --access public --dry-run --offline --json`,
    repository,
  );
  const published = JSON.parse(output);
  for (const { name, folder, manifest } of workspaces) {
    const { version, files } = published[name];
    assert.notEqual(version, manifest.version);
    assert.ok(files.some(({ path }) => path.startsWith('dist/')));
    assert.match(readFileSync(inCopy(folder, 'CHANGELOG.md'), 'utf8'), new RegExp(`## ${version}\n.*A trial`, 's'));
  }
});
