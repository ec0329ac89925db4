// The simulated surveys of survey-study.ts.
import type { Panel } from '@beliefspace/core';
import type { AnalysisOptions } from '@beliefspace/network';
import { createRandom } from '@beliefspace/stats';
import {
  chain,
  cut,
  isingRows,
  matrixOf,
  normalRows,
  surveyOf,
  withGaps,
} from '../../packages/network/test/fixtures/surveys.js';

export interface Case {
  name: string;
  /** The true couplings, the same in every group and wave. */
  truth: Float64Array;
  panel(seed: number): Panel;
  options?: AnalysisOptions;
}

const SIZE = 8;
const ring = (coupling: number): Float64Array =>
  matrixOf(SIZE, (i, j) => (j - i === 1 || j - i === SIZE - 1 ? coupling : 0));
const [normal, binary] = [ring(0.3), ring(1)];

/** Every item has a strength of 0.35: eight through seven weak couplings each, and four through a single one. */
const hubs = matrixOf(12, (i, j) => (j < 8 ? 0.05 : i >= 8 && i % 2 === 0 && j === i + 1 ? 0.35 : 0));

export const COMMON = [-1, -0.5, -1.5, -1, -2, 0, -1, -1.5];
const RARE = [-3.5, -3, -3.5, -2, -3.5, 1.5, -3.5, -3];
const SKEWED = [[0.8], [-1.2, 0], [0, 1, 1.8], [-1], [-2, -1, 0, 0.7], null, [0.5, 1.5], [-0.5, 0.5]];

const inGroups = (people: number) => ({
  groups: { name: 'group', values: Array.from({ length: people }, (_, person) => 'aaabbc'[person % 6]) },
});

/** Those who agree on the first and the third item are sampled a quarter as often, and the weights undo that. */
function sampled(population: Float64Array, people: number, middle: number, seed: number, parts = {}): Panel {
  const random = createRandom(seed, 21);
  const [rows, values]: number[][] = [[], []];
  for (let start = 0; values.length < people; start += SIZE) {
    const agrees = population[start] > middle === population[start + 2] > middle;
    const chance = (agrees ? 0.25 : 1) * (0.3 + 0.7 * random.uniform());
    if (random.uniform() >= chance) continue;
    rows.push(...population.subarray(start, start + SIZE));
    values.push(1 / chance);
  }
  return surveyOf(Float64Array.from(rows), SIZE, {
    ...parts,
    weights: { name: 'weight', values: Float64Array.from(values) },
  });
}

/** Two waves of the same people. */
function twoWaves(first: Float64Array, second: (at: number) => number, gaps: number, seed: number): Panel {
  const both = new Float64Array(2 * first.length);
  for (let at = 0; at < first.length; at++) {
    const place = at + SIZE * Math.floor(at / SIZE);
    [both[place], both[place + SIZE]] = [first[at], second(at)];
  }
  return surveyOf(withGaps(both, gaps, seed), SIZE, {}, 2);
}

const ising = (people: number, seed: number, thresholds = COMMON): Float64Array =>
  isingRows(binary, thresholds, people, seed);
const polychoric = { correlation: 'polychoric' } as const;
const waves = { compareWaves: ['1', '2'] };

export const CASES: Case[] = [
  { name: 'Ising, 600 people', truth: binary, panel: (seed) => surveyOf(ising(600, seed), SIZE) },
  {
    name: 'Ising, 250 people, rare answers',
    truth: binary,
    panel: (seed) => surveyOf(ising(250, seed, RARE), SIZE),
    options: { screen: false },
  },
  {
    name: 'Ising, 1,000 people, 40% missing',
    truth: binary,
    panel: (seed) => surveyOf(withGaps(ising(1000, seed), 0.4, seed), SIZE),
  },
  {
    name: 'Ising, weighted, three groups',
    truth: binary,
    panel: (seed) => sampled(ising(6000, seed), 1500, 0.5, seed, inGroups(1500)),
  },
  {
    name: 'Weighted, 500 people',
    truth: normal,
    panel: (seed) => sampled(normalRows(normal, 2000, seed), 500, 0, seed),
  },
  {
    name: 'Weighted, three groups',
    truth: normal,
    panel: (seed) => sampled(normalRows(normal, 5000, seed), 1200, 0, seed, inGroups(1200)),
  },
  {
    name: 'Three groups, 20% missing',
    truth: normal,
    panel: (seed) => surveyOf(withGaps(normalRows(normal, 900, seed), 0.2, seed), SIZE, inGroups(900)),
  },
  {
    name: 'Polychoric, 500 people, mixed items',
    truth: normal,
    panel: (seed) => surveyOf(cut(normalRows(normal, 500, seed), SKEWED), SIZE),
    options: polychoric,
  },
  {
    name: 'Equal strengths of weak and strong couplings',
    truth: hubs,
    panel: (seed) => surveyOf(normalRows(hubs, 800, seed), 12),
  },
  {
    name: 'Two waves, correlated at 0.7, 10% missing',
    truth: normal,
    panel(seed) {
      const [first, fresh] = [seed, -seed].map((own) => normalRows(normal, 400, own));
      return twoWaves(first, (at) => 0.7 * first[at] + Math.sqrt(0.51) * fresh[at], 0.1, seed);
    },
    options: waves,
  },
  {
    name: 'Ising, two waves, half of the people unchanged',
    truth: binary,
    panel(seed) {
      const [first, fresh] = [seed, -seed].map((own) => ising(600, own));
      return twoWaves(first, (at) => (at < first.length / 2 ? first : fresh)[at], 0, seed);
    },
    options: waves,
  },
];

/** Couplings from weak to strong, for the planning of samples. */
export const graded = (strongest: number): Float64Array =>
  chain(SIZE, strongest).map(
    (coupling, at) => coupling * (0.25 + (0.75 * Math.min(at % SIZE, Math.floor(at / SIZE))) / 6),
  );
