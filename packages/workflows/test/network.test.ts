import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createVectors } from '@beliefspace/core';
import { readTable, readVotes } from '@beliefspace/data';
import { personVectors } from '@beliefspace/geometry';
import { chooseStatements, compareSpace } from '@beliefspace/network';
import { createRandom, sum } from '@beliefspace/stats';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { answerEnergies, type NetworkResult, network, openNetwork, simulate } from '../src/network/index.js';

const folder = mkdtempSync(join(tmpdir(), 'network-'));
afterAll(() => rmSync(folder, { recursive: true }));
const at = (...parts) => join(folder, ...parts);
const write = (name, text) => {
  writeFileSync(at(name), text);
  return at(name);
};
const [panel, study] = ['csv', 'study.json'].map((end) =>
  fileURLToPath(new URL(`../../../examples/simulated-panel.${end}`, import.meta.url)),
);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const refused = (promise, message) =>
  expect(promise).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });

let result: NetworkResult;
beforeAll(async () => {
  result = await network(panel, { study, missing: 'listwise', resamples: 0, out: at('out') });
});

// The expected values in these two tests are those of psychonetrics 0.17, metafor, psych and base R on the example.
test('the specifications, standard errors and modification indices of the example', () => {
  expect(result.specifications.map(({ df }) => df)).toEqual([0, 127, 135, 158, 165, 188, 195, 218]);
  expect(result.specifications.map(({ bic }) => bic)).toEqual(
    near([3385.941, 2690.862, 2552.016, 2428.15, 2337.284, 2213.418, 2407.184, 2286.777], 2),
  );
  expect([result.best, result.network.specification]).toEqual([5, 5]);
  const [first, second, third, fourth] = result.network.edges;
  expect([first.paper.standardError, second.paper.standardError]).toEqual(near([0.0268196, 0.0265724], 5));
  expect([third.modificationIndex, fourth.modificationIndex]).toEqual(near([2.8646, 1.7456], 2));
});

test("the paper's tests and checks on the example", () => {
  const { change, checks } = result;
  const [{ overall, negative, positive, cronbachAlpha }] = result.feltDissonance.waves;
  expect([overall.r, negative.r, positive.r, cronbachAlpha]).toEqual(near([0.24438, 0.21171, 0.27585, 0.79197], 3));
  expect([
    change.correlation.reml.estimate,
    change.drop.reml.estimate,
    change.directions.up,
    change.directions.down,
  ]).toEqual(near([0.17344, 0.45916, 0.36866, 0.36866], 3));
  expect([change.regression.terms[0].estimate, change.regression.rSquared]).toEqual(near([0.12991, 0.03908], 3));
  const { multilevel, variances, normality, importance } = checks;
  expect([
    multilevel.meanUncorrected,
    multilevel.meanCorrected,
    variances.within[0],
    variances.between[0],
    normality.excessKurtosis,
  ]).toEqual(near([0.2184746, 0.0788351, 0.1019672, 0.1717977, 0.1544678], 6));
  expect([importance.strength.r, importance.couplingToTarget.r]).toEqual(near([0.4527, 0.94403], 3));
});

test('the folder holds the result, whose network gives the energies in its table', async () => {
  expect(JSON.parse(readFileSync(at('out', 'result.json'), 'utf8'))).toEqual(JSON.parse(JSON.stringify(result)));
  const firstRow = async (path) =>
    Object.fromEntries((await readTable(path)).columns.map(({ name, cells }) => [name, Number(cells[0])]));
  const [answers, row] = [await firstRow(panel), await firstRow(at('out', 'energies.csv'))];
  const { energy, beliefs } = answerEnergies(
    await openNetwork(at('out')),
    Object.fromEntries(result.items.map((name) => [name, answers[name]])),
  );
  expect([row.energy, row.energy_fair, sum(beliefs.map((own) => own.energy))]).toEqual(
    near([energy, beliefs[1].energy, 2 * energy], 5),
  );
  expect((await readTable(at('out', 'energies.csv'))).rowNumbers).toHaveLength(4 * result.sample.people);
  expect(readFileSync(at('out', 'network.graphml'), 'utf8').match(/<edge /g)).toHaveLength(
    result.network.edges.filter(({ coupling }) => coupling).length,
  );
  await refused(network(panel, { study, out: at('out') }), /`overwrite`/);
});

test('simulate reads the folder, and spares it', async () => {
  const { ranking } = await simulate(at('out'), { runs: 50, out: at('what-if') });
  expect(ranking).toHaveLength(10);
  expect(existsSync(at('what-if', 'report.html'))).toBe(true);
  await refused(simulate(at('out'), { out: at('out'), overwrite: true }), /report of network, which simulate does not/);
  await refused(simulate(write('cut.json', JSON.stringify(result).slice(0, 999))), /cut short/);
});

test.each([
  ['a panel of 50 items', 50, 150, 2],
  ['a large survey with gaps', 10, 5000, 1],
])("the paper's models of %s are the same from a side thread", async (_, items, people, waves) => {
  const random = createRandom(items);
  const answer = () => (waves === 1 && random.uniform() < 0.1 ? '' : 1 + random.integer(5));
  const names = Array.from({ length: items }, (_, item) => `b${item}`);
  const rows = Array.from({ length: people * waves }, (_, row) => [
    row % people,
    1 + Math.floor(row / people),
    ...names.map(answer),
  ]);
  const path = write(`${items}.csv`, [['person', 'wave', ...names], ...rows].join('\n'));
  const stages = new Set();
  const aside = await network(path, { resamples: 0, threads: 2, onProgress: ({ stage }) => stages.add(stage) });
  expect([...stages].filter((stage) => /Comparing the paper|[23] of 3/.test(stage))).toEqual([
    "Comparing the paper's models",
  ]);
  expect(aside).toEqual(await network(path, { resamples: 0, threads: 1 }));
});

test('any number of threads gives one result, and a signal stops them', async () => {
  const options = {
    study: { items: { fair: { range: [1, 7] }, family: { range: [1, 7] }, public: { range: [1, 7] } } },
    resamples: 30,
  };
  expect(await network(panel, { ...options, threads: 2 })).toEqual(await network(panel, { ...options, threads: 1 }));
  const controller = new AbortController();
  const stopped = network(panel, {
    ...options,
    resamples: 20_000,
    threads: 2,
    signal: controller.signal,
    onProgress: () => controller.abort(new Error('enough')),
  });
  await expect(stopped).rejects.toThrow('enough');
});

test('votes give a network, which is set beside a space', async () => {
  const random = createRandom(1);
  const leans = { '=a<b>': 1, b: 1, c: -1, d: -1, unanimous: 0, rare: 1 };
  const rows = Array.from({ length: 400 }, (_, person) => {
    const camp = person % 2 ? 1 : -1;
    const voted = Object.entries(leans).filter(([text]) => random.uniform() < (text === 'rare' ? 0.1 : 0.8));
    return voted.map(
      ([text, lean]) => `p${person},${text},${lean === 0 || lean * camp + random.normal() > 0 ? 'agree' : 'disagree'}`,
    );
  });
  const copies = rows.flat().flatMap((row) => (row.includes(',b,') ? row.replace(',b,', ',b again,') : []));
  const path = write('votes.csv', ['person,statement,vote', ...rows.flat(), ...copies].join('\n'));
  const fitted = await network(path, { resamples: 0, out: at('votes') });
  expect(fitted.items.toSorted()).toEqual(['=a<b>', 'b', 'c', 'd']);
  for (const { from, to, coupling } of fitted.network.edges)
    expect(coupling * leans[fitted.items[from]] * leans[fitted.items[to]]).toBeGreaterThanOrEqual(0);
  expect(readFileSync(at('votes', 'network.graphml'), 'utf8')).toContain('=a&#60;b&#62;');
  expect(readFileSync(at('votes', 'centrality.csv'), 'utf8')).toContain("'=a<b>");

  const { votes } = await readVotes(path);
  const values = Float32Array.from(
    votes.statements.flatMap(({ text }) => [leans[text] ?? 1, 1, -(leans[text] ?? 1), 1]),
  );
  const beliefs = { ...createVectors(14, 2), values };
  const { comparison } = await compareSpace(fitted, votes, chooseStatements(votes, 50), { beliefs, personVectors }, {});
  const [energy, distance, majority] = comparison.predictors.map(({ auc }) => auc);
  expect(comparison.correlation.r).toBeGreaterThan(0.9);
  expect(Math.min(energy, distance)).toBeGreaterThan(0.65);
  expect(Math.max(energy, distance)).toBeLessThan(0.9);
  expect(majority).toBeLessThan(0.6);
  await refused(network(panel, { study, space: at('space') }), /votes only/);
});
