import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  asMatrix,
  cholesky,
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  columnMoments,
  createRandom,
  crossProducts,
  dot,
  forwardSolve,
  InputError,
  inverseFactor,
  leadingEigen,
  minimise,
  multiply,
  multiplyTransposed,
  squareMatrices,
  symmetricEigen,
  toRows,
  transposeMultiply,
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

const transposed = ({ count, dimensions, values }) =>
  asMatrix(
    values.map((_, at) => values[(at % count) * dimensions + Math.floor(at / count)]),
    count,
  );
const largestGap = (a, b) => a.reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);
const plainProducts = (a, b) =>
  toRows(a.values, a.dimensions).flatMap((x) => toRows(b.values, b.dimensions).map((y) => dot(x, y)));

test('every product equals the plain sums, in both precisions and across blocks', () => {
  const side = fc.integer({ min: 1, max: 19 });
  fc.assert(
    fc.property(side, side, side, fc.constantFrom(Float32Array, Float64Array), (m, n, depth, type) => {
      const [a, b] = [m, n].map((count) => asMatrix(type.from(normals(count * depth, count)), depth));
      const expected = plainProducts(a, b);
      for (const found of [
        multiplyTransposed(a, b),
        multiply(a, transposed(b)),
        transposeMultiply(transposed(a), transposed(b)),
      ]) {
        expect([found.count, found.dimensions]).toEqual([m, n]);
        expect(largestGap(expected, found.values)).toBeLessThan(type === Float32Array ? 1e-4 : 1e-12);
      }
    }),
    {
      seed: 1,
      numRuns: 40,
      examples: [
        [1030, 3, 5, Float32Array],
        [3, 1030, 5, Float64Array],
        [5, 9, 600, Float32Array],
      ],
    },
  );
  const wide = asMatrix(normals(2 * 1030, 1), 1030);
  const columns = transposed(wide);
  expect(largestGap(multiplyTransposed(columns, columns).values, crossProducts(wide.values, 1030))).toBeLessThan(1e-12);
  expect(() => multiplyTransposed(wide, columns)).toThrow(InputError);
  expect(() => cholesky(new Float64Array(5), 2)).toThrow(InputError);
});

test('eigenvectors are orthonormal and rebuild the matrix, whatever its rank', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), fc.nat(50), fc.constantFrom(0, 1, -5), (size, rank, shift) => {
      const identity = new Float64Array(size * size).map((_, at) => Number(at % (size + 1) === 0));
      const matrix = crossProducts(normals(rank * size, rank), size).map((value, at) => value + shift * identity[at]);
      const { values, vectors } = symmetricEigen(matrix, size);
      const scaled = asMatrix(
        vectors.values.map((value, at) => value * values[Math.floor(at / size)]),
        size,
      );
      expect(largestGap(matrix, transposeMultiply(vectors, scaled).values)).toBeLessThan(1e-10);
      expect(largestGap(identity, crossProducts(vectors.values, size))).toBeLessThan(1e-12);
      expect(Array.from(values)).toEqual(Array.from(values).sort((a, b) => b - a));
      if (shift >= 0) expect(largestGap(leadingEigen(matrix, size, 3).values, values)).toBeLessThan(1e-8);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('the inverse factor solves for many rows at once', () => {
  const factor = cholesky(crossProducts(normals(40, 1), 4), 4);
  const row = normals(4, 2);
  const solved = multiply(asMatrix(row, 4), asMatrix(inverseFactor(factor, 4), 4));
  expect(largestGap(solved.values, forwardSolve(factor, 4, row))).toBeLessThan(1e-12);
});

test.each([23, 24, 37, 64, 131])(
  'a matrix of size %d is factored and inverted, and a dependent row is named',
  (size) => {
    const random = createRandom(size);
    const rows = new Float64Array(2 * size * size).map(random.normal);
    const matrix = crossProducts(rows, size);
    const { times, sandwich, transpose, identity } = squareMatrices(size);
    const gap = (product) => Math.max(...identity().map((one, at) => Math.abs(one - product[at])));
    const factor = cholesky(matrix, size);
    expect(gap(times(choleskyInverse(factor, size), matrix))).toBeLessThan(1e-10);
    expect(gap(sandwich(transpose(inverseFactor(factor, size)), matrix))).toBeLessThan(1e-10);
    for (let at = 0; at < rows.length; at += size) rows[at + size - 2] = rows[at] - rows[at + 5];
    expect(choleskyInPlace(crossProducts(rows, size), size)).toBe(size - 2);
  },
);

test('L-BFGS finds the foot of the valley of Rosenbrock, and gives null for a slope without end', () => {
  const valley = ([x, y]) => ({
    value: (1 - x) ** 2 + 100 * (y - x * x) ** 2,
    gradient: Float64Array.of(2 * (x - 1) - 400 * x * (y - x * x), 200 * (y - x * x)),
  });
  expect([...minimise(valley, Float64Array.of(-1.2, 1)).point]).toEqual([expect.closeTo(1, 4), expect.closeTo(1, 4)]);
  expect(minimise(([x]) => ({ value: x, gradient: Float64Array.of(1) }), Float64Array.of(0))).toBeNull();
});
