import { choleskyInverse, choleskyLogDeterminant, sum } from '@beliefspace/stats';
import type { Incomplete } from './arrange.js';
import { type Factored, factorBlock, guessGaps, LOG_TWO_PI, type Sums } from './conditional.js';

/** The E-step on the rows with few gaps m, whose covariance given the answers is K_mm^-1. A row costs gaps x width. */
export function sumByGaps({ size, fewGaps, padded, products: known }: Incomplete, model: Factored): Sums {
  const [block, spread, half, uncertainty] = [0, 1, 2, 3].map(() => new Float64Array(size * size));
  const [guess, total, row] = [0, 1, 2].map(() => new Float64Array(size));
  let [count, logDeterminants, start] = [0, 0, 0];
  for (const { gaps, seen, weights } of fewGaps) {
    const m = gaps.length;
    const end = seen[seen.length - 1] + 1;
    factorBlock(model.precision, size, gaps, block);
    for (const weight of weights) {
      for (let j = 0; j < size; j++, start++) {
        row[j] = padded[start];
        total[j] += weight * row[j];
      }
      guessGaps(model, gaps, block, row, end, guess);
      for (let a = 0; a < m; a++) {
        const at = gaps[a] * size;
        const share = weight * guess[a];
        total[gaps[a]] += share;
        for (let j = 0; j < end; j++) half[at + j] += share * row[j];
        for (let b = 0; b < a; b++) half[at + gaps[b]] += share * guess[b];
        half[at + gaps[a]] += (share * guess[a]) / 2;
      }
    }
    const people = sum(weights);
    choleskyInverse(block, m, spread);
    for (let a = 0; a < m; a++) {
      for (let b = 0, at = gaps[a] * size; b < m; b++) uncertainty[at + gaps[b]] += people * spread[a * m + b];
    }
    count += people;
    logDeterminants += people * (model.logDeterminant + choleskyLogDeterminant(block, m) + seen.length * LOG_TWO_PI);
  }
  const { mean } = model;
  const products = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0, at = i * size; j < size; j++, at++) {
      const shift = count * mean[i] * mean[j] - total[i] * mean[j] - mean[i] * total[j];
      products[at] = known[at] + half[at] + half[j * size + i] + shift;
    }
  }
  return { count, total: total.map((value, i) => value - count * mean[i]), products, uncertainty, logDeterminants };
}
