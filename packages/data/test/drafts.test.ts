import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { explainFileError, writeFileAtomic, writeFolderAtomic } from '../src/index.js';
import { folder } from './scratch.js';

const source = (name) => JSON.stringify(new URL(`../src/files/${name}.ts`, import.meta.url).href);

/** Runs a module in a process of its own, after a command of the shell. */
function run(code, before = ':') {
  const args = [
    '-c',
    `${before}; exec "$@"`,
    'sh',
    process.execPath,
    '--import=tsx',
    '--input-type=module',
    '-e',
    code,
  ];
  const env = { ...process.env, TSX_DISABLE_CACHE: '1' };
  return spawnSync('sh', args, { cwd: fileURLToPath(new URL('../../..', import.meta.url)), env, encoding: 'utf8' });
}

test("the next write removes a killed run's drafts, and puts back what it had moved aside", async () => {
  const root = folder({ 'moved/notes': 'mine', 'swapped/notes': 'mine', 'swapped/mark': 'old' });
  const { signal } = run(`
    import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
    import { withDraft } from ${source('drafts')};
    const stopAfter = (name, steps) => new Promise((done) => {
      const target = ${JSON.stringify(root)} + '/' + name;
      withDraft(target, (draft, earlier) => new Promise(() => {
        mkdirSync(draft);
        writeFileSync(draft + '/mark', 'new');
        if (steps > 0) renameSync(target, earlier);
        if (steps > 1) renameSync(draft, target);
        done();
      }));
    });
    await Promise.all(['written', 'moved', 'swapped'].map(stopAfter));
    process.kill(process.pid, 'SIGKILL');`);
  expect([signal, readdirSync(root).length]).toEqual(['SIGKILL', 4]);
  await writeFileAtomic(`${root}/page`, '');
  const left = ['moved', 'moved/notes', 'page', 'swapped', 'swapped/mark', 'swapped/notes'];
  expect(readdirSync(root, { recursive: true }).sort()).toEqual(left);
  expect(readFileSync(`${root}/swapped/mark`, 'utf8')).toBe('new');
});

test("a running draft stays, and another machine's goes once it is old", async () => {
  const [old, recent] = [`.beliefspace-${randomUUID()}`, `.beliefspace-elsewhere.99999999-${randomUUID()}`];
  const root = folder({ [`${old}/votes`]: '', [`${recent}/votes`]: '', '.beliefspace-notes': '' });
  for (const name of [old, '.beliefspace-notes']) utimesSync(`${root}/${name}`, 0, 0);
  await writeFolderAtomic(`${root}/out`, { marker: 'mark' }, async (draft) => {
    await writeFileAtomic(`${root}/page`, '');
    writeFileSync(`${draft}/mark`, '');
  });
  expect(readdirSync(root).sort()).toEqual([recent, '.beliefspace-notes', 'out', 'page']);
});

test('a limit on the size of files gives a message, and the earlier file stays', () => {
  const root = folder({ page: 'old' });
  const { stdout } = run(
    `import { writeFileAtomic } from ${source('write-atomic')};
    await writeFileAtomic(${JSON.stringify(`${root}/page`)}, 'x'.repeat(1e5)).catch((error) => console.log(error + ''));`,
    'ulimit -f 8',
  );
  expect(stdout).toMatch(/^InputError: Cannot write .*page: the file is larger/);
  expect([readdirSync(root), readFileSync(`${root}/page`, 'utf8')]).toEqual([['page'], 'old']);
  expect(explainFileError({ code: 'EDQUOT' }, 'write', 'out').message).toMatch(/quota/);
});
