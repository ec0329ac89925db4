import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  cholesky,
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  columnMoments,
  createRandom,
  crossProducts,
} from '../src/index.js';
import { covariance } from '../src/summary.js';

const normals = (count, seed) => new Float64Array(count).map(createRandom(seed).normal);

test('a solve and an inverse undo the matrix', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 13 }), fc.nat(), (size, seed) => {
      const matrix = crossProducts(normals((size + 5) * size, seed), size);
      const factor = cholesky(matrix, size);
      const x = normals(size, seed + 1);
      const times = (m, v) => v.map((_, i) => v.reduce((total, value, j) => total + m[i * size + j] * value, 0));
      for (const found of [
        choleskySolve(factor, size, times(matrix, x)),
        times(choleskyInverse(factor, size), times(matrix, x)),
      ]) {
        for (let i = 0; i < size; i++) expect(found[i]).toBeCloseTo(x[i], 8);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the determinant is right, and a dependent row is named', () => {
  expect(choleskyLogDeterminant(cholesky(Float64Array.of(4, 2, 2, 3), 2), 2)).toBeCloseTo(Math.log(8), 12);
  expect(choleskyInPlace(Float64Array.of(1, 0, 1, 0, 1, 1, 1, 1, 2), 3)).toBe(2);
  expect(cholesky(Float64Array.of(1, 2, 2, 1), 2)).toBeNull();
});

test('a weight counts as that many copies of a row', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 11 }), (some) => {
      const weights = [...some, 1, 2];
      const rows = normals(2 * weights.length, 3);
      const [x, y] = [0, 1].map((column) =>
        weights.flatMap((weight, row) => Array(weight).fill(rows[2 * row + column])),
      );
      const moments = columnMoments(rows, 2, weights);
      expect(moments.count).toBe(x.length);
      expect(moments.covariance[1]).toBeCloseTo((covariance(x, y) * (x.length - 1)) / x.length, 12);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('cross products equal the plain sums, at any width and over several chunks', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 11 }), fc.nat(300), fc.nat(), (size, count, seed) => {
      const rows = normals(size * count, seed);
      const weights = Array.from(normals(count, seed + 1), (value) => Math.max(0, value));
      crossProducts(rows, size, weights).forEach((found, at) => {
        const term = (row) => weights[row] * rows[row * size + (at % size)] * rows[row * size + Math.floor(at / size)];
        expect(found).toBeCloseTo(
          weights.reduce((total, _, row) => total + term(row), 0),
          9,
        );
      });
    }),
    { seed: 1, numRuns: 30 },
  );
});
