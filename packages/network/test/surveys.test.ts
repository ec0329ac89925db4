import { readFileSync } from 'node:fs';
import { createPanel, panelAnswers, selectPeople } from '@beliefspace/core';
import { mean, range } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import {
  answerEnergies,
  checkStoredNetwork,
  correlations,
  isingFit,
  simulateNudges,
  simulatePanel,
} from '../src/index.js';
import { chain, cut, isingRows, matrixOf, normalRows, surveyOf, surveys, withGaps } from './fixtures/surveys.js';
import { analyse, largestGap } from './helpers.js';

const references = JSON.parse(readFileSync(new URL('fixtures/surveys.json', import.meta.url), 'utf8'));
const unpruned = ({ network }) => network.edges.map((edge) => edge.unpruned.estimate);
const upper = (rows) => rows.flatMap((row, i) => row.slice(i + 1));
const weighted = (panel, values) => createPanel({ ...panel, weights: { name: 'w', values } }, panelAnswers(panel));
const mixed = surveyOf(surveys.mixed.values, 8);

test('yes/no items get the Ising model of IsingFit, whose dynamics keep the observed means', async () => {
  const result = await analyse(surveyOf(surveys.binary.values, 12), { resamples: 20 });
  const { ising, network, latestAnswers, energies } = result;
  expect(largestGap(ising.weights, references.ising.weights)).toBeLessThan(2e-3);
  expect(largestGap(ising.thresholds, references.ising.thresholds)).toBeLessThan(5e-3);
  expect(isingFit(surveyOf(surveys.binary.values, 12))).toEqual({
    weights: ising.weights,
    thresholds: ising.thresholds,
  });
  expect([network.method, network.couplings]).toEqual(['ising', ising.weights]);
  const strong = result.resampling.couplings.filter(({ adjustedP }) => adjustedP < 1e-4);
  expect(mean(strong.map(({ selected }) => selected))).toBeGreaterThan(0.95);

  // The model's exact means, and its energy up to a constant.
  const logChance = (x) =>
    x.reduce(
      (total, own, i) =>
        total + own * (ising.matchedThresholds[i] + ising.weights[i].reduce((sum, w, j) => sum + (w * x[j]) / 2, 0)),
      0,
    );
  const states = Array.from(range(2 ** 12), (state) => result.items.map((_, i) => (state >> i) & 1));
  const odds = states.map((x) => Math.exp(logChance(x)));
  const implied = result.items.map((_, i) => mean(states.map((x, k) => (2 * x[i] - 1) * odds[k])) / mean(odds));
  const observed = result.items.map((_, i) => mean(latestAnswers.map((own) => own[i])));
  expect(largestGap(implied, observed)).toBeLessThan(0.015);
  const [first, second] = latestAnswers.map((own) => own.map((belief) => (belief + 1) / 2));
  expect(energies[0][0] - energies[1][0]).toBeCloseTo(logChance(second) - logChance(first), 9);

  const stored = checkStoredNetwork(JSON.parse(JSON.stringify(result)), 'result');
  const answers = Object.fromEntries(result.items.map((item, i) => [item, first[i]]));
  expect(answerEnergies(stored, answers).energy).toBeCloseTo(energies[0][0], 9);
  const { meanBeliefs } = await simulateNudges(stored, { sweeps: 8, runs: 700 });
  expect(largestGap(meanBeliefs.end, observed)).toBeLessThan(0.12);
});

test('the Ising model is right where an answer decides who skips another item', async () => {
  const weights = chain(4, 1.5);
  const rows = withGaps(isingRows(weights, [-1, -1.5, -1.5, -0.5], 4000, 1), 0.15, 1);
  for (let at = 0; at < rows.length; at += 8) if (rows[at] === 1) rows[at + 1] = Number.NaN;
  const { network } = await analyse(surveyOf(rows, 4));
  for (const { from, to, unpruned } of network.edges)
    expect(Math.abs(unpruned.estimate - weights[from * 4 + to])).toBeLessThan(0.75 * (unpruned.upper - unpruned.lower));
});

test('the model follows the options, and a contradiction is refused', async () => {
  const binary = surveyOf(isingRows(chain(3, 1), [0, 0, 0], 100, 1), 3);
  expect((await analyse(binary, { model: 'gaussian' })).assumptions).toEqual([expect.stringContaining('two answers')]);
  expect((await analyse(binary, { glasso: true })).settings.model).toBe('gaussian');
  await expect(analyse(binary, { model: 'ising', correlation: 'spearman' })).rejects.toThrow('Gaussian');
  await expect(analyse(mixed, { model: 'ising', screen: false })).rejects.toThrow('"b3"');
  await expect(analyse(binary, { compareWaves: ['1', '2'] })).rejects.toThrow('only one');
});

test('a filter question has no coupling to the item that it filters, and no polychoric correlation', async () => {
  const rows = isingRows(chain(4, 1.5), [-1, -1.5, -1.5, -0.5], 800, 1);
  for (let at = 0; at < rows.length; at += 4) if (rows[at] === 0) rows[at + 2] = Number.NaN;
  const { ising, network } = await analyse(surveyOf(rows, 4));
  expect([ising.weights[0][2], network.edges[1].unpruned.p > 0.5, ising.weights[1][2] > 0.5]).toEqual([0, true, true]);
  await expect(analyse(surveyOf(rows, 4), { correlation: 'polychoric' })).rejects.toThrow(/"b1" and "b3"/);
});

test('Spearman and weighted couplings equal those of R', async () => {
  expect(
    largestGap(unpruned(await analyse(mixed, { correlation: 'spearman' })), upper(references.spearman)),
  ).toBeLessThan(1e-6);
  expect(largestGap(correlations(mixed), references.latent)).toBeLessThan(1e-3);
  const { values } = surveys.weights;
  const result = await analyse(weighted(mixed, values));
  expect(largestGap(unpruned(result), upper(references.weighted))).toBeLessThan(1e-6);
  expect(largestGap(result.specifications[0].couplings, references.weighted)).toBeLessThan(1e-6);
  expect(result.sample.weights.effective).toBeCloseTo((400 * mean(values) ** 2) / mean(values.map((w) => w * w)), 6);
  await expect(analyse(weighted(mixed, values.with(0, 1e4)))).rejects.toThrow('count as 1');
});

test('polychoric couplings undo the grading, in one wave and in changes', async () => {
  const cuts = [[0.5], [-1, 0.5], [-0.5, 0, 2]];
  const rows = normalRows(chain(3, 0.5), 3000, 1);
  for (const waves of [1, 2]) {
    const latent = unpruned(await analyse(surveyOf(rows, 3, {}, waves)));
    const graded = surveyOf(cut(rows, cuts), 3, {}, waves);
    expect(largestGap(unpruned(await analyse(graded)), latent)).toBeGreaterThan(0.1);
    expect(largestGap(unpruned(await analyse(graded, { correlation: 'polychoric' })), latent)).toBeLessThan(0.06);
  }
});

test('in a panel with gaps, weights give the estimates of repeated people, with wider intervals', async () => {
  const { panel } = simulatePanel({ people: 300, items: 3, temperatures: [0.3, 0.3, 0.25], gaps: 0.1 });
  const repeated = await analyse(selectPeople(panel, [...range(300), ...range(100), ...range(100)]));
  const result = await analyse(weighted(panel, new Float64Array(300).fill(10).fill(30, 0, 100)));
  const estimates = (own) => [...unpruned(own), ...own.lagged.beta.flat(), own.temperatureChange.ratios[1].estimate];
  expect(largestGap(estimates(result), estimates(repeated))).toBeLessThan(4e-3);
  // The 500 repeated people count as 500^2 / 1100.
  const tests = (own) => [own.network.edges[0].unpruned, own.lagged.crossLags[0], own.temperatureChange.ratios[1]];
  const [wide, narrow] = [result, repeated].map((own) => tests(own).map(({ lower, upper }) => upper - lower));
  expect(
    largestGap(
      wide.map((width, k) => width / narrow[k]),
      new Array(3).fill(Math.sqrt(2.2)),
    ),
  ).toBeLessThan(0.2);
});

test('of several groups, the one that differs is found, and one too small is left out by name', async () => {
  const other = chain(4, 0.3).map((coupling, at) => (at === 1 || at === 4 ? -coupling : coupling));
  const rows = Float64Array.of(...normalRows(chain(4, 0.3), 603, 1), ...normalRows(other, 300, 2));
  const values = Array.from(range(903), (person) => (person < 3 ? 'few' : 'abc'[Math.floor((person - 3) / 300)]));
  const { groupComparison, omitted, findings } = await analyse(surveyOf(rows, 4, { groups: { name: 'g', values } }));
  const clear = groupComparison.edges.filter(({ adjustedP }) => adjustedP <= 0.05);
  expect(clear.map(({ first, second, from, to }) => [first, second, from, to])).toEqual([
    [0, 2, 0, 1],
    [1, 2, 0, 1],
  ]);
  expect(omitted.map(({ analysis }) => analysis)).toContain('The network of the group "few"');
  expect(findings.find(({ topic }) => topic === 'groups').text).toContain('a from c and b from c');
});

test('two waves of the same people show a change that independent samples would hide', async () => {
  const rows = normalRows(chain(3, 0.3), 400, 1);
  const noise = normalRows(chain(3, 0), 400, 2);
  const both = new Float64Array(2400).map((_, at) => {
    const cell = 3 * Math.floor(at / 6) + (at % 3);
    return rows[cell] + (at % 6 > 2 ? 0.15 * noise[cell] : 0) + (at % 6 === 5 ? 0.1 * rows[cell - 2] : 0);
  });
  const { waveComparison } = await analyse(surveyOf(both, 3, {}, 2), { compareWaves: ['2', '1'], screen: false });
  const { difference, lower, adjustedP } = waveComparison.edges[1];
  expect(difference).toBeLessThan(1.96 * Math.sqrt(2 / 400));
  expect([lower > 0, adjustedP < 0.01]).toEqual([true, true]);
});

test('two clusters give communities, bridges, differences and a plan', async () => {
  const couplings = matrixOf(6, (i, j) => (i < 3 && j >= 3 ? 0.15 * Number(j - i === 1) : j < 3 ? 0.35 : 0.2));
  const panel = surveyOf(normalRows(couplings, 2000, 1), 6);
  const result = await analyse(panel, { resamples: 20, planPeople: 123, alpha: 0.001 });
  const { communities, resampling, network, differences, planning, findings } = result;
  expect([communities, resampling.communities]).toEqual([[1, 1, 1, 2, 2, 2], new Array(6).fill(1)]);
  expect(findings.map(({ topic }) => topic)).toEqual(['network', 'communities']);
  expect(largestGap(network.centrality.bridgeStrength, [0, 0, 0.15, 0.15, 0, 0])).toBeLessThan(0.05);
  const differs = (tests, from, to) => tests.find((own) => own.from === from && own.to === to).adjustedP <= 0.05;
  for (const tests of [differences.strength, differences.expectedInfluence])
    expect([differs(tests, 0, 1), differs(tests, 0, 5)]).toEqual([false, true]);
  expect(differences.couplings).toHaveLength(21);
  // By Fisher's z with 123 - 6 - 1 in the root, the true couplings have the powers .74, .13 and .05.
  const { couplings: power } = planning.sizes.find(({ people }) => people === 123);
  expect(Math.abs(power - (3 * 0.74 + 3 * 0.13 + 0.05) / 7)).toBeLessThan(0.06);
  const items = panel.items.map((item, i) => ({ ...item, kind: i < 2 ? 'economy' : 'culture' }));
  const kinded = await analyse(createPanel({ ...panel, items }, panelAnswers(panel)), { alpha: 0.001 });
  expect(largestGap(kinded.network.centrality.bridgeStrength, [0.35, 0.35, 0.7, 0, 0, 0])).toBeLessThan(0.06);
});
