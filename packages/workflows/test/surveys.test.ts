import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRandom } from '@beliefspace/stats';
import { afterAll, expect, test } from '@jest/globals';
import { network } from '../src/network/index.js';

const folder = mkdtempSync(join(tmpdir(), 'surveys-'));
afterAll(() => rmSync(folder, { recursive: true }));
const write = (name, text) => {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
};
const largestGap = (a, b) => Math.max(...a.flat().map((value, at) => Math.abs(value - b.flat()[at])));

test('the study sets the model, the correlations and the weights, and an option takes their place', async () => {
  const random = createRandom(1);
  const rows = Array.from({ length: 90 }, (_, row) =>
    [0, 0, 0].map(() => random.integer(2)).concat(1 + (row % 2), row % 3),
  );
  const survey = write('survey.csv', `a,b,c,w,g\n${rows.join('\n')}\n`);
  const items = { a: { range: [0, 1] }, b: { range: [0, 1] }, c: { range: [0, 1] } };
  const run = (fields, options?) =>
    network(survey, { study: write('study.json', JSON.stringify({ items, ...fields })), resamples: 0, ...options });
  const { settings, sample, groupComparison } = await run({ weight: 'w', compare: { column: 'g' } });
  expect([settings.model, groupComparison.contrasts.length]).toEqual(['ising', 3]);
  expect(sample.weights).toEqual({ column: 'w', effective: expect.closeTo(81, 9) });
  expect((await run({ correlation: 'spearman' })).settings).toMatchObject({
    model: 'gaussian',
    correlation: 'spearman',
  });
  expect((await run({ correlation: 'spearman' }, { model: 'ising' })).settings.model).toBe('ising');
  expect((await run({ model: 'ising' }, { glasso: true })).network.method).toBe('glasso');
});

const shared = (path) => fileURLToPath(new URL(`../../../../shared/${path}`, import.meta.url));
const withShared = existsSync(shared('reference')) ? test : test.skip;
const reference = (name) => JSON.parse(readFileSync(shared(`reference/${name}.json`), 'utf8'));
const fit = (name, options) =>
  network(shared(`data/surveys/${name}.csv`), { missing: 'listwise', resamples: 0, ...options });

withShared('the Ising model of real answers equals that of IsingFit (needs ../shared)', async () => {
  const [{ ising }, { abortion }] = [await fit('gss-abortion', {}), reference('ising')];
  expect(largestGap([...ising.weights, ising.thresholds], [...abortion.weights, abortion.thresholds])).toBeLessThan(
    0.005,
  );
  expect(ising.weights.flat().map(Boolean)).toEqual(abortion.weights.flat().map(Boolean));
});

withShared('polychoric networks and their communities equal those of R (needs ../shared)', async () => {
  const [result, { anes }] = [
    await fit('anes-obama', { correlation: 'polychoric', glasso: true }),
    reference('ordinal'),
  ];
  expect(largestGap(result.correlations.values, anes.polychoric)).toBeLessThan(1e-5);
  expect(largestGap(result.network.couplings, anes.ebicGlasso)).toBeLessThan(1e-3);
  expect(result.communities).toEqual(anes.walktrap.map((label) => [...new Set(anes.walktrap)].indexOf(label) + 1));
});

withShared('weighted couplings equal those of R (needs ../shared)', async () => {
  const { edges } = (await fit('gss-2018-spending', { items: ['nat*'], weight: 'wtssall' })).network;
  const { weighted } = reference('weights');
  expect(
    largestGap(
      edges.map(({ unpruned }) => unpruned.estimate),
      edges.map(({ from, to }) => weighted[from][to]),
    ),
  ).toBeLessThan(1e-6);
});
