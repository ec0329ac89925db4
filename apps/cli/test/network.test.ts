import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from '@jest/globals';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'cli-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const [PANEL, STUDY] = ['csv', 'study.json'].map((end) => here(`../../../examples/simulated-panel.${end}`));
const run = (...args) => spawnSync(process.execPath, [here('../bin.js'), ...args], { cwd, encoding: 'utf8' });

test('from a panel to findings and a simulation', () => {
  const { stdout } = run('network', PANEL, '--study', STUDY, '--resamples', '39', '--json');
  const { items, specifications, best, temperatureChange } = JSON.parse(stdout);
  expect([items.length, specifications.length, temperatureChange.p < 0.01]).toEqual([10, 8, true]);
  expect(specifications[best]).toMatchObject({ constraints: 'couplings+means', sparse: true });

  writeFileSync(join(cwd, 'network.json'), stdout);
  expect(run('simulate', 'network.json', '--runs', '50', '--nudge', 'fair=-0.4', '--nudge', 'family').stdout).toMatch(
    /fair -0.4, family \+0.5 +0\.\d+/,
  );
});

test('without a study file it says what it assumed, and a stray code stops it', () => {
  const { stdout, stderr } = run('network', PANEL, '--resamples', '0');
  expect(stderr).toMatch(/no study file.*"id"/);
  expect(stdout).toMatch(/Findings:.*The paper's estimates.*Left out:/s);

  writeFileSync(join(cwd, 'refused.csv'), readFileSync(PANEL, 'utf8').replace(/^1,1,control,\d/m, '1,1,control,99'));
  expect(run('network', 'refused.csv', '--study', STUDY)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/row 2: .*"99" to "natural"/),
  });
});

test('output that cannot be written whole is an error, and a reader that leaves early is none', () => {
  const shell = (line) =>
    spawnSync('bash', ['-c', line, process.execPath, here('../bin.js'), PANEL], { cwd, encoding: 'utf8' });
  for (const command of ['network "$2" --resamples 0 --json', 'network --help']) {
    expect(shell(`ulimit -f 1; "$0" "$1" ${command} > cut.txt`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: The output is incomplete.*EFBIG.*\n$/m),
    });
  }
  expect(shell('"$0" "$1" --version && echo later').stdout).toMatch(/later/);
  expect(shell('set -o pipefail; "$0" "$1" --help | true')).toMatchObject({ status: 0, stderr: '' });
});
