import { asMatrix, columnMoments, correlationMatrix, crossProducts, transposeMultiply } from '@beliefspace/stats';
import { givenMask } from '../analysis/answers.js';

/** The correlations of a table's columns, as a function of the rows' weights. */
export type Correlator = (weights: Float64Array) => Float64Array;

/** Pearson's correlation of each pair of columns, over the rows that have both. */
export function pairwiseCorrelations(values: Float64Array, size: number, weights: Float64Array): Float64Array {
  if (!values.includes(Number.NaN)) return correlationMatrix(columnMoments(values, size, weights).covariance, size);
  const [filled, given] = [values.map((value) => value || 0), givenMask({ values })];
  const [counts, products] = [given, filled].map((table) => crossProducts(table, size, weights));
  for (let row = 0, at = 0; row < weights.length; row++) for (let i = 0; i < size; i++) given[at++] *= weights[row];
  const overPairs = (): Float64Array => transposeMultiply(asMatrix(filled, size), asMatrix(given, size)).values;
  const sums = overPairs();
  for (let at = 0; at < filled.length; at++) filled[at] *= filled[at];
  const spreads = overPairs().map((squares, at) => squares - sums[at] ** 2 / counts[at]);
  return products.map((product, at) => {
    const mirror = (at % size) * size + Math.floor(at / size);
    return (product - (sums[at] * sums[mirror]) / counts[at]) / Math.sqrt(spreads[at] * spreads[mirror]);
  });
}
