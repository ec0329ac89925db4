import type { JobOptions } from '@beliefspace/core';
import { columnMoments, range, sigmoid } from '@beliefspace/stats';
import { chanceOf, logOddsOf } from './gibbs.js';
import { LeastAngle, type Quadratic, quadraticOf } from './least-angle.js';
import { pack, packedLoss, plainLoss } from './logistic.js';
import { type BinaryTable, informationOf, type Nodewise } from './nodewise.js';
import { logisticLasso, slopeCost } from './path.js';

/** Fitted chances carry no noise, so this many rows of them give a regression's loss its shape. */
const MOST_ROWS = 3000;

function byItem(
  size: number,
  { onProgress, signal }: JobOptions,
  regress: (item: number) => Float64Array,
): Float64Array {
  const slopes = new Float64Array(size * size);
  for (let item = 0; item < size; item++) {
    signal?.throwIfAborted();
    slopes.set(regress(item), item * size);
    onProgress?.({ stage: 'Choosing couplings', done: item + 1, total: size });
  }
  return slopes;
}

/** The AND rule: the mean of a pair's two slopes where both are kept, and else zero. */
export function joinSlopes(slopes: Float64Array, size: number): Float64Array {
  const weights = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) {
      if (slopes[i * size + j] && slopes[j * size + i])
        weights[i * size + j] = weights[j * size + i] = (slopes[i * size + j] + slopes[j * size + i]) / 2;
    }
  }
  return weights;
}

/** Each item's logistic lasso on a table without gaps, as in IsingFit (van Borkulo and others, 2014). */
export function completeLasso({ values, size, weights }: BinaryTable, job: JobOptions = {}): Float64Array {
  const data = pack(values, size, weights);
  return byItem(size, job, (item) => logisticLasso(data, item, packedLoss(data, item)));
}

/**
 * The same with gaps. Each gap stands at its expected value, and the answer at the chance that the unpenalised regression
 * gives it. That loss has the optimum and the curvature of the answers which were given; without gaps it is the usual one.
 */
export function incompleteLasso(
  { slopes, weights, expected }: Nodewise,
  size: number,
  job: JobOptions = {},
): Float64Array {
  return byItem(size, job, (item) => {
    const answered = range(expected.length / size).filter((row) => weights[row * size + item] > 0);
    const count = Math.min(answered.length, MOST_ROWS);
    const rows = new Float64Array(count * size);
    const own = new Float64Array(count).map((_, row) => {
      const start = answered[Math.floor((row * answered.length) / count)] * size;
      rows.set(expected.subarray(start, start + size), row * size);
      rows[row * size + item] = chanceOf(slopes, size, expected, start, item);
      return (weights[start + item] * answered.length) / count;
    });
    const moments = columnMoments(rows, size, own);
    return logisticLasso(moments, item, plainLoss(rows, own, moments, item));
  });
}

/** Each regression as a quadratic whose gradient is right both at its optimum and at its lasso solution. */
export function quadraticsOf({ slopes, weights, expected }: Nodewise, lasso: Float64Array, size: number): Quadratic[] {
  const { covariance } = columnMoments(expected, size);
  const scales = new Float64Array(size).map((_, j) => Math.sqrt(covariance[j * size + j]));
  return Array.from({ length: size }, (_, item) => {
    let count = 0;
    for (let at = item; at < weights.length; at += size) count += weights[at];
    const information = informationOf(expected, size, item, (start) => {
      if (weights[start + item] === 0) return 0;
      const from = logOddsOf(slopes, size, expected, start, item);
      const step = logOddsOf(lasso, size, expected, start, item) - from || 1e-6;
      return (weights[start + item] * (sigmoid(from + step) - sigmoid(from))) / step;
    });
    return quadraticOf(information, item, scales, slopeCost(count, size));
  });
}

/** The weights that the lasso keeps of a resample's unpenalised ones, which rest on a `share` of the people. */
export function quadraticLasso(quadratics: readonly Quadratic[], unpenalised: Float64Array, share = 1): Float64Array {
  const size = quadratics.length;
  const [path, slopes] = [new LeastAngle(size), unpenalised.slice()];
  for (const [item, own] of quadratics.entries())
    path.select(own, slopes.subarray(item * size, (item + 1) * size), share);
  return joinSlopes(slopes, size);
}
