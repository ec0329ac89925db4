import { asMatrix, choleskyInverse, clamp, crossProducts, dotAt, multiply } from '@beliefspace/stats';
import { type Answers, centreAnswers, givenMask, weightsOf } from '../analysis/answers.js';
import { shrinkage, shrunk } from '../correlations/shrink.js';
import { factorise } from '../model/failure.js';

const FOLDS = 10;

/** The answers less each wave's mean and, in a panel, less the person's own. An item answered once shows no change. */
function deviations(answers: Answers): Float64Array {
  const { people, waves, size, values } = centreAnswers(answers);
  for (let person = 0; waves > 1 && person < people; person++) {
    for (let item = 0, start = person * waves * size; item < size; item++, start++) {
      let [total, count] = [0, 0];
      for (let at = start; at < start + waves * size; at += size) {
        total += values[at] || 0;
        if (!Number.isNaN(values[at])) count++;
      }
      for (let at = start; at < start + waves * size; at += size) values[at] -= count > 1 ? total / count : Number.NaN;
    }
  }
  return values;
}

/**
 * The share of each item's variance that a linear regression on the other items explains, in people whom it was not
 * fitted on (Haslbeck and Waldorp, 2018); in a panel, of the variance within people. Each product of two items is
 * averaged over those who answered both, and shrunk as if as many people as items had shown no correlation.
 */
export function predictability(answers: Answers): number[] {
  const { people, waves, size } = answers;
  const [values, weights] = [deviations(answers), weightsOf(answers)];
  const [filled, given] = [values.map((value) => value || 0), givenMask({ values })];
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
    const pulled = multiply(asMatrix(precision, size), asMatrix(held, size)).values;
    for (let i = 0; i < size; i++)
      errors[i] += dotAt(pulled, i * size, precision, i * size, size) / precision[i * size + i] ** 2;
  }
  return Array.from(errors, (error, i) => (spreads[i] > 0 ? clamp(1 - error, 0, 1) : 0));
}
