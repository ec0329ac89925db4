import { readFileSync } from 'node:fs';
import { createRandom, mean, toRows } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { latentCorrelator } from '../src/correlations/latent.js';
import { pairwiseCorrelations } from '../src/correlations/pairwise.js';
import { rankCorrelator } from '../src/correlations/ranks.js';
import { completeLasso, incompleteLasso, joinSlopes, quadraticLasso, quadraticsOf } from '../src/ising/lasso.js';
import { fitNodewise } from '../src/ising/nodewise.js';
import { itemStability } from '../src/structure/communities.js';
import { predictability } from '../src/structure/predictability.js';
import { walktrap } from '../src/structure/walktrap.js';
import { chain, normalRows, surveys, withGaps } from './fixtures/surveys.js';
import { largestGap } from './helpers.js';

const references = JSON.parse(readFileSync(new URL('fixtures/surveys.json', import.meta.url), 'utf8'));
const ones = (length) => new Float64Array(length).fill(1);
const binary = { ...surveys.binary, weights: ones(700) };

test('latent correlations of binary, graded and continuous items equal those of lavaan, also with gaps', () => {
  const latent = ({ values, size }) => latentCorrelator(values, size)(ones(400));
  expect(largestGap(latent(surveys.mixed), references.latent)).toBeLessThan(1e-3);
  // For the two continuous items, lavaan takes the spreads from all their answers, and R's cor from the pair's.
  const expected = references.latentWithGaps.map((row, i) =>
    row.map((value, j) => (i * j === 20 ? references.pairwise[i][j] : value)),
  );
  expect(largestGap(latent(surveys.gaps), expected)).toBeLessThan(1e-3);
  expect(largestGap(pairwiseCorrelations(surveys.gaps.values, 8, ones(400)), references.pairwise)).toBeLessThan(1e-6);
});

test('a weight of 2 is the same row twice', () => {
  const twice = ({ values, size }) => Float64Array.of(...values, ...values.subarray(0, 100 * size));
  const weights = (rows) => ones(rows).fill(2, 0, 100);
  const { values, size } = surveys.gaps;
  const repeated = latentCorrelator(twice(surveys.gaps), size)(ones(500));
  expect(largestGap(latentCorrelator(values, size)(weights(400)), repeated)).toBeLessThan(1e-3);
  const lasso = completeLasso({ size: 12, values: twice(binary), weights: ones(800) });
  expect(largestGap(completeLasso({ ...binary, weights: weights(700) }), lasso)).toBeLessThan(1e-6);
});

test('correlations after a change of weights are those of a fresh start, and ranks by table those by row', () => {
  const weights = surveys.weights.values.map((weight, row) => (row % 7 ? weight : 0));
  const graded = surveys.gaps.values.map((value, at) => (at % 8 === 4 || at % 8 === 5 ? Math.sign(value) : value));
  for (const correlator of [latentCorrelator, rankCorrelator]) {
    const used = correlator(surveys.gaps.values, 8);
    used(surveys.weights.values);
    expect(largestGap(used(weights), correlator(surveys.gaps.values, 8)(weights))).toBeLessThan(1e-9);
  }
  const [byTable, byRow] = [graded, surveys.gaps.values].map((values) =>
    rankCorrelator(values, 8)(weights).subarray(0, 4),
  );
  expect(largestGap(byTable, byRow)).toBeLessThan(1e-9);
});

test('the lassos for gaps and for resamples come close to the exact one', () => {
  const nodewise = fitNodewise(binary, createRandom(1));
  const exact = completeLasso(binary);
  const resampled = quadraticLasso(quadraticsOf(nodewise, exact, 12), nodewise.slopes);
  for (const own of [joinSlopes(incompleteLasso(nodewise, 12), 12), resampled])
    expect(largestGap(own, references.ising.weights)).toBeLessThan(0.2);
});

test('communities equal those of igraph', () => {
  const networks = toRows(surveys.graphs.values, 14 * 14);
  expect(networks.map((couplings) => walktrap(Float64Array.from(couplings), 14))).toEqual(references.communities);
  expect(walktrap(new Float64Array(9), 3)).toEqual([1, 2, 3]);
});

test('an item stays in its community whatever the labels, and only one of two merged communities stays', () => {
  const draws = [
    [2, 2, 2, 1, 1],
    [1, 1, 2, 2, 2],
    [1, 1, 1, 1, 1],
    [1, 1, 1, 2, 2],
  ];
  expect(itemStability([1, 1, 1, 2, 2], draws)).toEqual([1, 1, 0.75, 0.75, 0.75]);
});

test('predictability is the share of variance that the others explain, and none in noise with few people', () => {
  const of = (values, size) => predictability({ people: values.length / size, waves: 1, size, values });
  // With a variance of 1 given the others, the middle item has 1 / (1 - 2 x 0.25), and the outer ones 1.5.
  const rows = normalRows(chain(3, 0.5), 40_000, 1);
  for (const values of [rows, withGaps(rows, 0.3, 1)])
    expect(largestGap(of(values, 3), [1 / 3, 1 / 2, 1 / 3])).toBeLessThan(0.04);
  expect(mean(of(normalRows(chain(30, 0), 45, 1), 30))).toBeLessThan(0.05);
});
