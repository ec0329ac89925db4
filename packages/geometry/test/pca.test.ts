import { readFileSync } from 'node:fs';
import { createVectors, vectorAt } from '@beliefspace/core';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dot, euclideanDistance, principalComponents, project } from '../src/index.js';
import { normalVectors, vectorsOf } from './map-helpers.js';

const cases = JSON.parse(readFileSync(new URL('fixtures/pca.json', import.meta.url), 'utf8'));
const largestGap = (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));

test.each(cases)('matches scikit-learn on $count x $dimensions', ({ count, dimensions, decay, ...expected }) => {
  let state = 1;
  const vectors = createVectors(count, dimensions);
  for (let i = 0; i < vectors.values.length; i++) {
    state = (state * 48271) % 2147483647;
    vectors.values[i] = 10 + ((state / 2147483647) * 8) / (1 + (i % dimensions)) ** (decay / 2);
  }
  const { axes, variances, totalVariance, scores } = principalComponents(vectors);
  expect(largestGap(expected.axes, axes.values)).toBeLessThan(1e-4);
  expect(largestGap(expected.variances, variances)).toBeLessThan(1e-4);
  expect(variances[0] / totalVariance).toBeCloseTo(expected.explained[0], 5);
  expect(largestGap(expected.lastScores, scores.values.slice(-expected.lastScores.length))).toBeLessThan(1e-4);
});

test('all components together are a rotation, at any size and scale', () => {
  const sizes = fc.tuple(
    fc.integer({ min: 2, max: 600 }),
    fc.integer({ min: 1, max: 20 }),
    fc.integer({ min: -6, max: 6 }),
  );
  fc.assert(
    fc.property(sizes, ([count, dimensions, power]) => {
      const vectors = normalVectors(count, dimensions, count);
      vectors.values = vectors.values.map((value) => value * 10 ** power);
      const pca = principalComponents(vectors, dimensions);
      const distance = (of) => euclideanDistance(vectorAt(of, 0), vectorAt(of, count - 1)) / 10 ** power;
      expect(distance(pca.scores)).toBeCloseTo(distance(vectors), 4);
      expect(largestGap(project(vectors, pca).values, pca.scores.values) / 10 ** power).toBeLessThan(1e-4);
      expect(pca.variances).toEqual(pca.variances.toSorted((a, b) => b - a));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('finds both of two components with equal variance', () => {
  const size = (j) => (j < 2 ? 5 : 2 - j / 60);
  const axis = (j, sign) => Array.from({ length: 100 }, (_, i) => (i === j ? sign * size(j) : 0));
  const rows = Array.from({ length: 100 }, (_, j) => [axis(j, 1), axis(j, -1)]).flat();
  const { variances, axes } = principalComponents(vectorsOf(rows));
  expect(variances).toEqual([0, 1, 2, 3].map((j) => expect.closeTo((2 * size(j) ** 2) / 199, 5)));
  expect(dot(vectorAt(axes, 0), vectorAt(axes, 1))).toBeCloseTo(0, 5);
});

test('identical vectors have no variance, and a NaN is refused', () => {
  const same = vectorsOf([
    [1, 2],
    [1, 2],
    [1, 2],
  ]);
  expect(principalComponents(same).variances).toEqual([0, 0]);
  expect(principalComponents(same).scores.values.every((value) => value === 0)).toBe(true);
  expect(() => principalComponents(vectorsOf([[1], [Number.NaN]]))).toThrow(/missing, infinite/);
});
