import { createVectors, splitVotes, vectorAt } from '@beliefspace/core';
import { auc, createRandom } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { fitPredictor, predictHeldOut } from '../src/index.js';
import { learnWeights, leaveOneOut, mixKernels, solve } from '../src/text/gaussian-process.js';
import { partition } from '../src/text/partition.js';
import { characterGrams, termCosines } from '../src/text/terms.js';
import { simulate, voteBy } from './voters.js';

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test("character cosines are those of scikit-learn's TF-IDF with char_wb and sublinear counts", () => {
  const texts = ['Cap the rents now', 'rents rents should not rise', 'Plant the trees'];
  expect([...termCosines(texts, characterGrams, true)(texts)]).toEqual(
    near([1.0, 0.373821, 0.141201, 0.373821, 1.0, 0.0, 0.141201, 0.0, 1.0], 5),
  );
});

test("leaving one out is scikit-learn's Gaussian process on the others", () => {
  const x = [0, 0.4, 1.1, 1.5, 2.6];
  const kernel = Float32Array.from(x.flatMap((a) => x.map((b) => Math.exp(-((a - b) ** 2) / 2))));
  const observations = {
    scale: 2,
    values: Float64Array.of(1, 0.5, -1, 0.2, 2),
    noise: Float64Array.of(0.1, 1, 0.3, 5, 0.2),
  };
  const solution = solve(mixKernels([kernel], [0.25, 0.75], 25), 0.25, observations);
  expect(Object.values(leaveOneOut(solution, observations, 1))).toEqual(near([0.268727, 0.897451], 5));
});

test('the evidence gives weight to the kernel that made the values, and takes it from another', () => {
  const random = createRandom(1);
  const labels = [40, 37].map((kinds) => Array.from({ length: 200 }, (_, i) => i % kinds));
  const effects = Array.from({ length: 40 }, random.normal);
  const kernels = labels.map((own) => Float32Array.from(own.flatMap((a) => own.map((b) => Number(a === b)))));
  const values = Float64Array.from(labels[0], (label) => effects[label] + 0.3 * random.normal());
  const traits = [{ scale: 1, values, noise: values.map(() => 0.01) }];
  const [own, telling, idle] = learnWeights([{ kernels, traits }], [0.2, 0.2, 0.2]);
  expect(own).toBeCloseTo(0.08, 1);
  expect(telling).toBeGreaterThan(0.6);
  expect(idle).toBeLessThan(0.1);
});

test('a partition holds every row once, and keeps clusters whole', () => {
  const random = createRandom(2);
  const vectors = createVectors(90, 8);
  for (let row = 0; row < 90; row++)
    vectorAt(vectors, row).set(vectorAt(vectors, row).map((_, i) => (i ? 0 : 9 * (row % 2)) + random.normal()));
  const rows = [...Array(90).keys()];
  const parts = partition(vectors, rows, 45);
  expect(parts.flat().sort((a, b) => a - b)).toEqual(rows);
  expect(parts.map((part) => new Set(part.map((row) => row % 2)).size)).toEqual([1, 1]);
});

// Each case makes a statement's lean depend on one thing that the vectors, which are noise, do not show.
test.each([
  ['its words', (s, lean) => ({ text: `${lean > 0 ? 'raise' : 'lower'} number ${s}` })],
  ['its author', (s, _, author) => ({ text: `s${s}`, author: String(author) })],
])('a new statement is predicted from %s', (_, describe) => {
  const { beliefs } = simulate(2, 90, 4);
  const votes = voteBy(
    90,
    (s) => (s % 2 ? 2 : -2),
    (s, lean) => describe(s, lean, lean > 0 ? s % 30 : 59 - (s % 30)),
  );
  const { train, test: unseen } = splitVotes(
    votes,
    votes.statements.map((_, s) => s % 5),
    0,
  );
  const { stance, pAgree } = predictHeldOut(train, unseen, beliefs, fitPredictor(train, beliefs).model);
  expect(auc(stance, pAgree)).toBeGreaterThan(0.8);
});
