import {
  asMatrix,
  cholesky,
  choleskyInverse,
  clamp,
  dotAt,
  type Matrix,
  multiplyTransposed,
  range,
  squareMatrices,
} from '@beliefspace/stats';
import { type CouplingEstimate, corrected, influenceSums, waldTest, withRobustErrors } from '../couplings/estimate.js';
import { factorise } from '../model/failure.js';
import { allPairs } from '../model/graph.js';
import type { Lagged } from '../result/lagged.js';
import { lowerTriangle } from './derivatives.js';
import type { Errors } from './errors.js';

// The model's two covariances as networks, with errors by the delta method. `kept` is the share of the people that fitting
// has not used up.

/** A variance this many standard errors above zero can be divided by. */
const CLEAR = 3;

/** A covariance matrix or its inverse, with the errors of the covariance's lower triangle. */
interface Uncertain {
  size: number;
  matrix: Float64Array;
  inverted: boolean;
  errors: Errors;
}

export const invert = (own: Uncertain): Uncertain => ({
  ...own,
  inverted: true,
  matrix: choleskyInverse(factorise(own.matrix, own.size), own.size),
});

/** The slopes of some sums of a matrix's entries, each entry given as (i, j, weight). An inverse K moves by -K dS K. */
function slopesOfSums({ size, matrix, inverted }: Uncertain, sums: [number, number, number][][]): Matrix<Float64Array> {
  const through = inverted ? matrix : squareMatrices(size).identity();
  const triangle = lowerTriangle(size);
  const slopes = new Float64Array(sums.length * triangle.length);
  sums.forEach((entries, row) => {
    for (const [i, j, weight] of entries) {
      for (let k = 0, at = row * triangle.length; k < size; k++) {
        for (let l = 0; l <= k; l++) {
          const slope = through[i * size + k] * through[j * size + l] + through[i * size + l] * through[j * size + k];
          slopes[at++] += ((inverted ? -weight : weight) * slope) / (k === l ? 2 : 1);
        }
      }
    }
  });
  return asMatrix(slopes, triangle.length);
}

/** The variance of each linear function whose slopes are a row. */
function variancesOf(slopes: Matrix<Float64Array>, { covariance }: Errors): Float64Array {
  const { count, dimensions, values } = multiplyTransposed(slopes, covariance);
  return new Float64Array(count).map((_, row) =>
    dotAt(values, row * dimensions, slopes.values, row * dimensions, dimensions),
  );
}

/** Which entries of the diagonal are clearly above zero. */
function clearDiagonal(own: Uncertain): boolean[] {
  const { size, matrix, errors } = own;
  const variances = variancesOf(
    slopesOfSums(
      own,
      Array.from(range(size), (i) => [[i, i, 1]]),
    ),
    errors,
  );
  return Array.from(variances, (variance, i) => matrix[i * (size + 1)] > CLEAR * Math.sqrt(variance));
}

/** The correlations of a covariance, or the partial ones of an inverse. A pair with an item that is not `usable` gets zeros. */
function scaledEntries(own: Uncertain, usable?: boolean[]) {
  const { size, matrix, inverted } = own;
  const pairs = allPairs(size).map(({ from, to }) => {
    if (usable && !(usable[from] && usable[to])) return { r: 0, entries: [] };
    const [a, b] = [matrix[from * (size + 1)], matrix[to * (size + 1)]];
    const unit = (inverted ? -1 : 1) / Math.sqrt(a * b);
    const r = unit * matrix[from * size + to] + 0;
    const entries: [number, number, number][] = [
      [from, to, unit],
      [from, from, -r / 2 / a],
      [to, to, -r / 2 / b],
    ];
    return { r, entries };
  });
  const slopes = slopesOfSums(
    own,
    pairs.map(({ entries }) => entries),
  );
  const { count, values } = multiplyTransposed(own.errors.influence, slopes);
  const { influence, squares, add } = influenceSums(count, pairs.length);
  for (let row = 0; row < count; row++) add(row, values.subarray(row * pairs.length));
  return {
    couplings: Float64Array.from(pairs, ({ r }) => r),
    variances: variancesOf(slopes, own.errors),
    influence,
    squares,
  };
}

/** The couplings within a wave, from the inverse of the innovations' covariance. */
export function withinWave(precision: Uncertain, kept: number): CouplingEstimate {
  const { couplings, variances, influence, squares } = scaledEntries(precision);
  const degreesOfFreedom = couplings.map((r, k) => (kept * (1 - r * r) ** 2) / variances[k]);
  return withRobustErrors(
    { size: precision.size, couplings, degreesOfFreedom, influence },
    squares.map((total, k) => total / variances[k]),
  );
}

/** The network of lasting levels. Their covariance is free, so a correlation can pass 1, and is not tested on Fisher's z. */
export function betweenPeople(
  levels: Uncertain,
  kept: number,
  df: number,
): Pick<Lagged, 'betweenEdges' | 'betweenPartial'> {
  const given = cholesky(levels.matrix, levels.size) && invert(levels);
  const betweenPartial = given !== null && clearDiagonal(given).every(Boolean);
  const { couplings, variances, squares } = betweenPartial
    ? scaledEntries(given)
    : scaledEntries(levels, clearDiagonal(levels));
  const tests = allPairs(levels.size).map((pair, k) => {
    const test = waldTest(couplings[k], Math.sqrt(Math.max(variances[k], squares[k]) / kept) || Infinity, df);
    const [estimate, lower, upper] = [test.estimate, test.lower, test.upper].map((value) => clamp(value, -1, 1));
    return { ...pair, estimate, lower, upper, p: test.p };
  });
  return { betweenPartial, betweenEdges: corrected(tests) };
}
