import { polychoric, polyserial, thresholdsOf } from '@beliefspace/stats';
import { type Coded, codeColumn, columnsOf, countLevels } from './coding.js';
import { type Correlator, pairwiseCorrelations } from './pairwise.js';

/** An item with more distinct answers counts as continuous. A scale from 0 to 10 is still graded. */
const MOST_GRADES = 12;

/** Beside a graded item, continuous answers are pooled within this many standard deviations. */
const BIN_WIDTH = 0.08;

function standardise(column: Float64Array, weights?: Float64Array): Float64Array {
  let [count, total, squares] = [0, 0, 0];
  for (let row = 0; row < column.length; row++) {
    if (Number.isNaN(column[row])) continue;
    const weight = weights ? weights[row] : 1;
    count += weight;
    total += weight * column[row];
    squares += weight * column[row] ** 2;
  }
  const mean = total / count;
  const deviation = Math.sqrt(squares / count - mean * mean);
  return column.map((answer) => (answer - mean) / deviation);
}

/** The sum of `amounts` for each pair of answers, over the rows that have both. */
function crossTable(rows: Coded, columns: Coded, amounts: Float64Array): Float64Array {
  const stride = columns.levels + 1;
  const table = new Float64Array((rows.levels + 1) * stride);
  const [a, b] = [rows.codes, columns.codes];
  for (let row = 0; row < a.length; row++) table[a[row] * stride + b[row]] += amounts[row];
  for (let k = 1; k < rows.levels; k++) table.copyWithin(k * columns.levels, k * stride, (k + 1) * stride - 1);
  return table.subarray(0, rows.levels * columns.levels);
}

/**
 * The correlations of the normal variables behind the columns: polychoric for two graded or binary ones, polyserial for
 * one with a continuous one, and Pearson's for two continuous ones. Each pair has the rows that hold both.
 */
export function latentCorrelator(values: Float64Array, size: number): Correlator {
  const columns = columnsOf(values, size).map((answers) => {
    const coded = codeColumn(answers);
    if (coded.levels <= MOST_GRADES) return { ...coded, answers: null };
    return { ...codeColumn(standardise(answers).map((score) => Math.round(score / BIN_WIDTH))), answers };
  });
  return (weights) => {
    const items = columns.map((coded) => ({
      coded,
      thresholds: coded.answers ? null : thresholdsOf(countLevels(coded, weights)),
      scores: coded.answers && standardise(coded.answers, weights).map((score, row) => score * weights[row]),
    }));
    const correlations =
      items.filter(({ scores }) => scores).length > 1
        ? pairwiseCorrelations(values, size, weights)
        : new Float64Array(size * size).fill(1);
    for (const [j, { coded, thresholds }] of items.entries()) {
      for (let i = 0; thresholds && i < size; i++) {
        const { coded: other, thresholds: own, scores } = items[i];
        if (own && i >= j) continue;
        const counts = crossTable(other, coded, weights);
        const means = scores && crossTable(other, coded, scores).map((total, cell) => total / counts[cell]);
        if (own) correlations[i * size + j] = polychoric(counts, own, thresholds);
        if (means) correlations[i * size + j] = polyserial(counts, means, thresholds);
        correlations[j * size + i] = correlations[i * size + j];
      }
    }
    return correlations;
  };
}
