import {
  asMatrix,
  columnMoments,
  crossProducts,
  mean,
  multiplyTransposed,
  transposeMultiply,
} from '@beliefspace/stats';
import { type Answers, effectiveSize, givenMask, pairCounts } from '../analysis/answers.js';
import { factorModel } from '../missing/conditional.js';
import type { Completed } from '../missing/imputation.js';
import { pairSizes } from '../missing/pair-sizes.js';
import { allPairs, pairValues, partialCorrelations } from '../model/graph.js';
import { type CouplingEstimate, influenceSums, withRobustErrors } from './estimate.js';
import { conditionOnNeighbours } from './neighbours.js';

/** A table of one wave's shape, whose rows are people's answers or changes. */
interface Rows {
  table: Answers;
  completed: Completed;
  /** Whose each row is, in rising order, and of how many people. */
  owners: ArrayLike<number>;
  people: number;
  /** How many means were taken off each column. */
  means: number;
}

/**
 * A coupling is minus the correlation r of two items' residuals e given the others, so a row that has both adds
 * (r (e_i^2 + e_j^2) / 2 - e_i e_j) / (n (1 - r^2)) to the error of its Fisher's z. Residuals are zero in the gaps.
 */
function residualInfluence({ table, owners, people }: Rows, residuals: Float64Array) {
  const { size, values, weights } = table;
  for (let at = 0; weights && at < residuals.length; at++) residuals[at] *= Math.sqrt(weights[Math.floor(at / size)]);
  const products = crossProducts(residuals, size);
  // Entry (i, j) adds up e_i^2 over the rows that have item j.
  const squares = transposeMultiply(
    asMatrix(
      residuals.map((e) => e * e),
      size,
    ),
    asMatrix(givenMask(table), size),
  ).values;
  const pairs = allPairs(size);
  const [left, right, both, own] = [0, 1, 2, 3].map(() => new Float64Array(pairs.length));
  pairs.forEach(({ from, to }, k) => {
    const [xx, yy, xy] = [squares[from * size + to], squares[to * size + from], products[from * size + to]];
    if (!(xx * yy - xy * xy > 1e-9 * xx * yy)) return;
    both[k] = Math.sqrt(xx * yy) / (xx * yy - xy * xy);
    left[k] = (both[k] * xy) / xx / 2;
    right[k] = (both[k] * xy) / yy / 2;
  });
  const sums = influenceSums(people, pairs.length);
  const seen = new Int32Array(size);
  for (let row = 0, at = 0; row < table.people; row++, at += size) {
    let count = 0;
    for (let i = 0; i < size; i++) if (!Number.isNaN(values[at + i])) seen[count++] = i;
    for (let a = 0; a < count; a++) {
      const i = seen[a];
      const x = residuals[at + i];
      const offset = i * size - (((i + 1) * (i + 2)) >> 1);
      for (let b = a + 1; b < count; b++) {
        const k = offset + seen[b];
        const y = residuals[at + seen[b]];
        own[k] += left[k] * x * x + right[k] * y * y - both[k] * x * y;
      }
    }
    if (owners[row + 1] === owners[row]) continue;
    sums.add(owners[row], own);
    own.fill(0);
  }
  return sums;
}

/** With fewer people than this for each item, only a pair's neighbours are held constant. */
const PEOPLE_PER_ITEM = 2;

/** The partial correlations of a table, by full-information maximum likelihood, and the mean deviation given the others. */
export function estimatePartial(rows: Rows): { estimate: CouplingEstimate; temperature: number; neighbours: boolean } {
  const { table, completed, people, means } = rows;
  const { size, values } = table;
  const model = factorModel(completed.gaps?.model ?? columnMoments(values, size, table.weights));
  const { precision } = model;
  const together = pairValues(pairCounts(table), size);
  const usual = Math.min(people, mean(together));
  const sparse = usual < PEOPLE_PER_ITEM * size ? conditionOnNeighbours(model.covariance, size, usual) : undefined;
  const weights = asMatrix(sparse?.residualWeights ?? precision, size);
  const residuals = multiplyTransposed(asMatrix(completed.values, size), weights, { origin: model.mean }).values;
  for (let at = 0; at < residuals.length; at++) if (Number.isNaN(values[at])) residuals[at] = 0;
  const { influence, squares } = residualInfluence(rows, residuals);
  const spent = size + means - 1;
  const estimate = sparse
    ? {
        couplings: Float64Array.from(sparse.pairs, ({ coupling }) => coupling),
        degreesOfFreedom: together.map((count, k) => count - sparse.pairs[k].held - means - 1),
      }
    : {
        couplings: pairValues(partialCorrelations(precision, size), size),
        degreesOfFreedom: pairValues(pairSizes(table, completed), size).map((count) => count - spent),
      };
  const count = effectiveSize(table);
  const deviations = model.mean.map((_, i) => 1 / Math.sqrt(precision[i * size + i]));
  return {
    estimate: withRobustErrors(
      { size, influence, ...estimate },
      squares.map((total, k) => total * together[k]),
    ),
    temperature: mean(deviations) * Math.sqrt(count / Math.max(1, count - spent)),
    neighbours: sparse !== undefined,
  };
}
