import { choleskyInverse, crossProducts, dotAt, inverseFactor } from '@beliefspace/stats';
import { type Answers, effectiveSize, pairCounts, selectAnswers } from '../analysis/answers.js';
import { factorise } from '../model/failure.js';
import { type Factored, factorModel } from './conditional.js';
import { gapUncertainty } from './expectation.js';
import type { Completed } from './imputation.js';
import { findPatterns, poolPatterns } from './patterns.js';

/** The exact sizes take items^6 steps, and items^4 more for each pattern of gaps. */
const MOST_ITEMS = 60;
const MOST_PATTERNS = 500;

/**
 * A pair's sample is the people who answered both items, and each item loses the share of its conditional precision that
 * the gaps in the other items cost. This is close for scattered gaps, and too large for split ballots.
 */
export function approximatePairSizes(answers: Answers, { gaps }: Completed): Float64Array {
  const [size, people] = [answers.size, effectiveSize(answers)];
  const together = pairCounts(answers);
  if (!gaps) return together;
  const { covariance, uncertainty } = gaps.expected;
  const [whole, seen] = [covariance, covariance.map((value, at) => value - uncertainty[at])].map((matrix) =>
    choleskyInverse(factorise(matrix, size), size),
  );
  const loss = (at: number): number => (seen[at] / whole[at]) * (together[at] / people);
  return together.map(
    (count, at) => count / (loss(Math.floor(at / size) * (size + 1)) * loss((at % size) * (size + 1))),
  );
}

/** The place of entry (i, j) among the entries on and below the diagonal. */
const packed = (i: number, j: number): number => (i > j ? (i * (i + 1)) / 2 + j : (j * (j + 1)) / 2 + i);

/** The sum over people of a a', where a packs the covariance A of their row with its gaps at their expected values. */
function filledProducts(answers: Answers, model: Factored, groups: readonly number[][]): Float64Array {
  const { size, covariance } = model;
  const entries = packed(size, 0);
  const table = new Float64Array((groups.length + 1) * entries);
  // A thousandth of a complete row keeps the information invertible where nobody answered some pair.
  const hidden = [
    ...groups.map((rows) => gapUncertainty(selectAnswers(answers, rows), model)),
    covariance.map(() => 0),
  ];
  hidden.forEach((uncertainty, row) => {
    for (let i = 0, at = row * entries; i < size; i++)
      for (let j = 0; j <= i; j++) table[at++] = covariance[i * size + j] - uncertainty[i * size + j];
  });
  return crossProducts(table, entries, [...groups.map((rows) => effectiveSize(selectAnswers(answers, rows))), 1e-3]);
}

/**
 * For each pair, the number of complete rows that would tell as much of its coupling as the table does. The expected
 * information between entries ij and kl of the precision K is the sum over people of A_ik A_jl + A_il A_jk, and n complete
 * rows give entry ij the variance (K_ii K_jj + K_ij^2) / n.
 */
export function pairSizes(answers: Answers, completed: Completed): Float64Array {
  const { size } = answers;
  const entries = packed(size, 0);
  if (!completed.gaps || size > MOST_ITEMS) return approximatePairSizes(answers, completed);
  const model = factorModel(completed.gaps.model);
  const products = filledProducts(answers, model, poolPatterns(findPatterns(answers.values, size), MOST_PATTERNS));
  const information = new Float64Array(entries * entries);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      for (let k = 0, at = packed(i, j) * entries; k <= i; k++) {
        for (let l = 0; l <= k; l++)
          information[at++] =
            products[packed(i, k) * entries + packed(j, l)] + products[packed(i, l) * entries + packed(j, k)];
      }
    }
  }
  const roots = inverseFactor(factorise(information, entries), entries);
  const { precision } = model;
  return precision.map((entry, at) => {
    const [i, j] = [Math.floor(at / size), at % size];
    const row = packed(i, j) * entries;
    return (precision[i * size + i] * precision[j * size + j] + entry * entry) / dotAt(roots, row, roots, row, entries);
  });
}
