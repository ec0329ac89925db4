import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'cli-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const VOTES = here('../../../examples/simulated-votes.csv');
const MODEL = here('../../../packages/encoder/test/fixtures/bert');
const QUICK = ['--model', MODEL, '--epochs', '1', '--threads', '1'];
const env = { ...process.env, HF_HOME: cwd, HF_HUB_OFFLINE: '1' };
const run = (...args) => spawnSync(process.execPath, [here('../bin.js'), ...args], { cwd, env, encoding: 'utf8' });
function file(name, text) {
  writeFileSync(join(cwd, name), text);
  return name;
}

test('from votes to predictions and vectors', () => {
  expect(JSON.parse(run('check', VOTES, '--json').stdout)).toMatchObject({ people: 200, statements: 80, votes: 3200 });
  expect(JSON.parse(run('train', VOTES, '--out', 'space', '--json', ...QUICK).stdout).settings.seed).toBe(1);

  const { stdout, stderr } = run(
    'predict',
    'space',
    file('pairs.csv', 'person,statement\np1,Ban cars\n007,Ban cars\n'),
  );
  const [header, first, second] = stdout.split('\n');
  expect(header).toMatch(/^person,statement,p_agree,d_min,d_max,relative_dissonance/);
  expect(first).toMatch(/^p1,Ban cars,0\.\d+,/);
  expect(second).toBe('007,Ban cars,,,,,,0,no history');
  expect(stderr).toMatch(/1 of 2 rows name a person with no history/);

  const vectors = JSON.parse(run('embed', 'space', file('texts.txt', 'one\ntwo\n'), '--json').stdout);
  expect(vectors.map((vector) => vector.length)).toEqual([16, 16]);
  expect(run('support', 'space', 'We must actively add bike lanes now.').stdout).toMatch(
    /Everyone +200 +\d+% +\d+% to \d+%.*nearest voted statements.*\d+ agree.*not checked/s,
  );
  expect(run('evaluate', VOTES, '--folds', '2', ...QUICK).stdout).toMatch(
    /Table 1.*Template only.*Table 2.*Majority stance/s,
  );
});

const lonely = [
  'person,statement,vote',
  ...Array.from({ length: 30 }, (_, i) => `p${i},Statement ${i},${i % 2 ? 1 : -1}`),
];

test.each([
  ['a missing model', [VOTES, '--model', './nowhere'], /no folder \.\/nowhere/],
  ['no network', [VOTES], /cannot be downloaded/],
  ['an empty file', [file('empty.csv', ''), ...QUICK], /empty\.csv/],
  ['an unknown vote', [file('odd.csv', 'person,statement,vote\na,x,agree\nb,x,banana\n'), ...QUICK], /row 3.*banana/],
  [
    'too few co-votes',
    [file('lonely.csv', lonely.join('\n')), '--model', MODEL, '--template', 'short'],
    /too few co-votes/,
  ],
  ['a bad option', [VOTES, '--epochs', 'many'], /whole number/],
])('%s exits with 2 and one message', (_, args, message) => {
  const { status, stdout, stderr } = run('train', '--out', 'never', ...args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr.match(/^error: /gm)).toHaveLength(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});
