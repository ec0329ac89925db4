import type { JobOptions } from '@beliefspace/core';
import {
  asMatrix,
  cholesky,
  choleskyInverse,
  clamp,
  dotAt,
  type Matrix,
  mean,
  multiplyTransposed,
  range,
  squareMatrices,
  toRows,
} from '@beliefspace/stats';
import { type Answers, effectiveSize } from '../analysis/answers.js';
import {
  type CouplingEstimate,
  columnSquares,
  corrected,
  influenceSums,
  testCouplings,
  waldTest,
  withRobustErrors,
} from '../couplings/estimate.js';
import { attempt, factorise } from '../model/failure.js';
import { allPairs, pairMatrix, partialCorrelations } from '../model/graph.js';
import type { Lagged, LaggedMatrices } from '../result/lagged.js';
import type { ItemMatrix } from '../result/model.js';
import { lowerTriangle } from './derivatives.js';
import { type Errors, laggedErrors } from './errors.js';
import { fitLagged, type LaggedFit } from './fit.js';
import { partsOf } from './model.js';

/** A variance this many standard errors above zero can be divided by. */
const CLEAR = 3;

/** A covariance matrix or its inverse, with the errors of the covariance's lower triangle. */
interface Uncertain {
  size: number;
  matrix: Float64Array;
  inverted: boolean;
  errors: Errors;
}

const invert = (own: Uncertain): Uncertain => ({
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

/**
 * The correlations of a covariance, or the partial ones of an inverse, with errors by the delta method. A pair with an item
 * that is not `usable` is unknown. `kept` is the share of the people that fitting has not used up.
 */
function scaledEntries(own: Uncertain, kept: number, usable?: boolean[]): CouplingEstimate {
  const { size, matrix, inverted } = own;
  const pairs = allPairs(size).map(({ from, to }) => {
    if (usable && !(usable[from] && usable[to])) return { r: 0, entries: [] };
    const [a, b] = [matrix[from * (size + 1)], matrix[to * (size + 1)]];
    const unit = (inverted ? -1 : 1) / Math.sqrt(a * b);
    // An unconstrained covariance can imply a correlation past 1.
    const r = clamp(unit * matrix[from * size + to], -0.99, 0.99);
    const gain = 1 / (1 - r * r);
    const entries: [number, number, number][] = [
      [from, to, gain * unit],
      [from, from, (-gain * r) / 2 / a],
      [to, to, (-gain * r) / 2 / b],
    ];
    return { r, entries };
  });
  const slopes = slopesOfSums(
    own,
    pairs.map(({ entries }) => entries),
  );
  const variances = variancesOf(slopes, own.errors);
  const { count, values } = multiplyTransposed(own.errors.influence, slopes);
  const { influence, squares, add } = influenceSums(count, pairs.length);
  for (let row = 0; row < count; row++) add(row, values.subarray(row * pairs.length));
  const degreesOfFreedom = variances.map((variance) => variance && kept / variance);
  return withRobustErrors(
    { size, couplings: Float64Array.from(pairs, ({ r }) => r + 0), degreesOfFreedom, influence },
    squares.map((total, k) => total / variances[k]),
  );
}

const partialRows = (covariance: Float64Array, size: number): ItemMatrix =>
  toRows(partialCorrelations(choleskyInverse(factorise(covariance, size), size), size), size);

function matricesOf({ point, answers, value }: LaggedFit): Omit<LaggedMatrices, 'between'> {
  const { size } = answers;
  const { beta, innovation, between } = partsOf(point, answers);
  return {
    beta: toRows(beta, size),
    contemporaneous: partialRows(innovation, size),
    betweenCovariance: toRows(between, size),
    logLikelihood: -value / 2,
  };
}

/** Puts in the matrices of the stationary model, as psychonetrics gives them, unless that model cannot be fitted. */
export function asPublished(lagged: Lagged, answers: Answers, job: JobOptions): Lagged {
  const fit = attempt(() => fitLagged(answers, { ...job, stationary: true }));
  if (!fit) return lagged;
  const between =
    lagged.betweenPartial && attempt(() => partialRows(partsOf(fit.point, answers).between, answers.size));
  return { ...lagged, ...matricesOf(fit), between: between || lagged.between, stationary: true };
}

/** Fits the lagged model, and tests its lags and its two networks. The temperature is that of the last wave. */
export function estimateLagged(
  answers: Answers,
  job: JobOptions,
): { estimate: CouplingEstimate; temperature: number; lagged: Lagged } {
  const [size, people] = [answers.size, effectiveSize(answers)];
  const fit = fitLagged(answers, job);
  const parts = partsOf(fit.point, answers);
  const errorsAt = laggedErrors(fit, job);
  const [area, triangle] = [size * size, (size * (size + 1)) / 2];
  // As in a regression on the other items at this wave and the last, fitting uses up a share of the people.
  const kept = 1 - (2 * size) / people;
  const innovation = invert({ size, matrix: parts.innovation, inverted: false, errors: errorsAt(area, triangle) });

  const levels = { size, matrix: parts.between, inverted: false, errors: errorsAt(area + triangle, triangle) };
  const given = cholesky(levels.matrix, size) && invert(levels);
  const betweenPartial = given !== null && clearDiagonal(given).every(Boolean);
  const between = betweenPartial ? scaledEntries(given, kept) : scaledEntries(levels, kept, clearDiagonal(levels));

  const { covariance, influence } = errorsAt(0, area);
  const robust = columnSquares(influence.values, area);
  // A lag is a ratio of estimated covariances, so its errors have heavy tails where people are few for the items.
  const df = (2 * people) / size;
  const lags = Array.from(parts.beta, (estimate, at) => ({
    from: at % size,
    to: Math.floor(at / size),
    ...waldTest(estimate, Math.sqrt(Math.max(covariance.values[at * (area + 1)], robust[at]) / kept), df),
  }));
  const lastScales = parts.logScales.subarray(-size);
  return {
    estimate: scaledEntries(innovation, kept),
    temperature: mean(lastScales.map((scale, i) => Math.exp(scale) / Math.sqrt(innovation.matrix[i * (size + 1)]))),
    lagged: {
      ...matricesOf(fit),
      between: toRows(pairMatrix(between.couplings, size), size),
      betweenPartial,
      stationary: false,
      crossLags: corrected(lags.filter(({ from, to }) => from !== to)),
      autoregressions: corrected(lags.filter(({ from, to }) => from === to)),
      betweenEdges: testCouplings(between),
    },
  };
}
