import { asMatrix, choleskyInverse, clamp, crossProducts, dotAt, multiply } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { splitGaps } from '../correlations/pairwise.js';
import { shrinkage, shrunk } from '../correlations/shrink.js';
import { factorise } from '../model/failure.js';

const FOLDS = 10;

/** The answers less each wave's mean and, in a panel, less the person's own. An item answered once shows no change. */
function deviations({ people, waves, size, values }: Answers, weights: Float64Array): Float64Array {
  const centred = values.slice();
  const width = waves * size;
  const centre = (start: number, stride: number, length: number, own?: Float64Array): void => {
    let [total, weight, count] = [0, 0, 0];
    for (let k = 0, at = start; k < length; k++, at += stride) {
      if (Number.isNaN(centred[at])) continue;
      total += (own ? own[k] : 1) * centred[at];
      weight += own ? own[k] : 1;
      count++;
    }
    for (let k = 0, at = start; k < length; k++, at += stride) centred[at] -= count > 1 ? total / weight : Number.NaN;
  };
  for (let column = 0; column < width; column++) centre(column, width, people, weights);
  for (let person = 0; waves > 1 && person < people; person++)
    for (let item = 0; item < size; item++) centre(person * width + item, size, waves);
  return centred;
}

/**
 * The share of each item's variance that a linear regression on the other items explains, in people whom it was not
 * fitted on (Haslbeck and Waldorp, 2018); in a panel, of the variance within people. Each product of two items is
 * averaged over those who answered both, and shrunk as if as many people as items had shown no correlation.
 */
export function predictability(answers: Answers, weights: Float64Array): number[] {
  const { people, waves, size } = answers;
  const { filled, given } = splitGaps(deviations(answers, weights));
  const sumsOf = (counts: (person: number) => boolean): Float64Array[] => {
    const own = new Float64Array(people * waves).map((_, row) => {
      const person = Math.floor(row / waves);
      return counts(person) ? weights[person] : 0;
    });
    return [filled, given].map((table) => crossProducts(table, size, own));
  };
  const [products, counts] = sumsOf(() => true);
  const spreads = new Float64Array(size).map((_, i) => Math.sqrt(products[i * size + i] / counts[i * size + i]));
  const scaled = (total: number, count: number, at: number): number =>
    total / count / (spreads[Math.floor(at / size)] * spreads[at % size]) || 0;
  const errors = new Float64Array(size);
  for (let fold = 0; fold < FOLDS; fold++) {
    const [heldProducts, heldCounts] = sumsOf((person) => person % FOLDS === fold);
    const fitted = products.map((total, at) =>
      scaled(total - heldProducts[at], counts[at] - heldCounts[at] + size, at),
    );
    const factor = shrinkage(shrunk(fitted, size, 1), size, size / (size + people));
    const precision = choleskyInverse(factorise(shrunk(fitted, size, factor), size), size);
    const held = heldProducts.map((total, at) => scaled(total, counts[at], at));
    // Item i's residual is (K x)_i / K_ii.
    const { values } = multiply(asMatrix(precision, size), asMatrix(held, size));
    for (let i = 0; i < size; i++)
      errors[i] += dotAt(values, i * size, precision, i * size, size) / precision[i * size + i] ** 2;
  }
  return Array.from(errors, (error, i) => (spreads[i] > 0 ? clamp(1 - error, 0, 1) : 0));
}
