import { choleskyInverse, choleskyLogDeterminant, dotAt, sum } from '@beliefspace/stats';
import type { Incomplete } from './arrange.js';
import { type Factored, factorBlock, LOG_TWO_PI, type Sums } from './conditional.js';

/** Sigma M Sigma, for a symmetric M that is given by its lower triangle and is zero from row `end` on. */
function sandwich({ size, covariance }: Factored, middle: Float64Array, end: number): Float64Array {
  for (let i = 0; i < end; i++) for (let j = 0; j < i; j++) middle[j * size + i] = middle[i * size + j];
  const left = new Float64Array(end);
  const result = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < end; k++) left[k] = dotAt(covariance, i * size, middle, k * size, end);
    for (let j = 0; j <= i; j++)
      result[i * size + j] = result[j * size + i] = dotAt(left, 0, covariance, j * size, end);
  }
  return result;
}

/**
 * The E-step on the rows with few answers o. With z = Sigma_oo^-1 (x - mu)_o, the expected row is mu + Sigma z, and its
 * covariance is Sigma - Sigma Sigma_oo^-1 Sigma. The sums are taken inside the Sigmas, so a row costs answers^2.
 */
export function sumByAnswers({ size, fewAnswers }: Incomplete, model: Factored): Sums {
  const { mean, covariance } = model;
  const [block, inverse, inverses, squares] = [0, 1, 2, 3].map(() => new Float64Array(size * size));
  const [residual, z, total] = [0, 1, 2].map(() => new Float64Array(size));
  let [count, logDeterminants, end] = [0, 0, 0];
  for (const { seen, values, weights } of fewAnswers) {
    const o = seen.length;
    factorBlock(covariance, size, seen, block);
    choleskyInverse(block, o, inverse);
    for (let row = 0; row < weights.length; row++) {
      for (let a = 0; a < o; a++) residual[a] = values[row * o + a] - mean[seen[a]];
      for (let a = 0; a < o; a++) {
        z[a] = dotAt(inverse, a * o, residual, 0, o);
        const share = weights[row] * z[a];
        total[seen[a]] += share;
        for (let b = 0, at = seen[a] * size; b <= a; b++) squares[at + seen[b]] += share * z[b];
      }
    }
    const people = sum(weights);
    for (let a = 0; a < o; a++) {
      for (let b = 0, at = seen[a] * size; b <= a; b++) inverses[at + seen[b]] += people * inverse[a * o + b];
    }
    count += people;
    logDeterminants += people * (choleskyLogDeterminant(block, o) + o * LOG_TWO_PI);
    if (o > 0) end = Math.max(end, seen[o - 1] + 1);
  }
  return {
    count,
    total: total.map((_, i) => dotAt(covariance, i * size, total, 0, end)),
    products: sandwich(model, squares, end),
    uncertainty: sandwich(model, inverses, end).map((explained, at) => count * covariance[at] - explained),
    logDeterminants,
  };
}
