import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as stats from '../src/index.js';

const outcomes = [1, -1, 1, 1, -1, -1, 1, -1, 1, 1];
const probabilities = [0.9, 0.4, 0.4, 0.75, 0.15, 0.62, 0.55, 0.12, 0.75, 0.31];
const choices = probabilities.map((p) => p - 0.5);

test('scores equal those of scikit-learn and SciPy', () => {
  expect(stats.accuracy(outcomes, choices)).toBeCloseTo(0.7, 12);
  expect(stats.macroF1(outcomes, choices)).toBeCloseTo(0.6969696969697, 12);
  expect(stats.macroF1(outcomes, Array(10).fill(1))).toBeCloseTo(0.375, 12);
  expect(stats.auc(outcomes, probabilities)).toBeCloseTo(0.8125, 12);
  expect(stats.logLoss(outcomes, probabilities)).toBeCloseTo(0.51347973257295, 12);
  expect(stats.spearman(outcomes, probabilities)).toBeCloseTo(0.53626177107506, 12);
  expect(stats.quantileSorted(probabilities.toSorted(), 0.3)).toBeCloseTo(0.373, 12);
});

test('calibration error weighs each bin by its cases', () => {
  expect(stats.calibrationError([1, 0, 0, 1], [0.21, 0.29, 0.25, 1])).toBeCloseTo((3 * (1 / 3 - 0.25)) / 4, 12);
});

test('the AUC is the share of rightly ordered pairs', () => {
  const scores = fc.array(fc.integer({ min: 0, max: 5 }), { minLength: 1 });
  const property = fc.property(scores, scores, (positives, negatives) => {
    const pairs = positives.flatMap((a) => negatives.map((b) => (1 + Math.sign(a - b)) / 2));
    const labels = [...positives.map(() => 1), ...negatives.map(() => 0)];
    expect(stats.auc(labels, [...positives, ...negatives])).toBeCloseTo(stats.mean(pairs), 12);
  });
  fc.assert(property, { seed: 1 });
});

test('neighbouring streams are unrelated, and normal draws have the right moments', () => {
  const firsts = Array.from({ length: 10_001 }, (_, stream) => stats.createRandom(1, stream).normal());
  expect(Math.abs(stats.pearson(firsts.slice(1), firsts.slice(0, -1)))).toBeLessThan(0.03);
  expect(Math.abs(stats.mean(firsts))).toBeLessThan(0.03);
  expect(stats.variance(firsts)).toBeCloseTo(1, 1);
  expect(stats.createRandom(1, 5).normal()).toBe(firsts[5]);
});
