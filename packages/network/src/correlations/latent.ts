import { polychoric, polyserial, thresholdsOf } from '@beliefspace/stats';
import { allPairs } from '../model/graph.js';
import { codeColumn, columnsOf, MOST_GRADES } from './coding.js';
import { type Correlator, pairwiseCorrelations } from './pairwise.js';
import { type Crossing, marginTabulator, tabulator } from './tables.js';

/** Beside a graded item, continuous answers are pooled within this many standard deviations. */
const BIN_WIDTH = 0.08;

/** The mean and the standard deviation of a column's answers. */
function momentsOf(column: Float64Array, weights?: Float64Array): [mean: number, deviation: number] {
  let [count, total, squares] = [0, 0, 0];
  for (let row = 0; row < column.length; row++) {
    if (Number.isNaN(column[row])) continue;
    const weight = weights ? weights[row] : 1;
    count += weight;
    total += weight * column[row];
    squares += weight * column[row] ** 2;
  }
  return [total / count, Math.sqrt(squares / count - (total / count) ** 2)];
}

/**
 * The correlations of the normal variables behind the columns: polychoric for two graded or binary ones, polyserial for
 * one with a continuous one, and Pearson's for two continuous ones. Each pair has the rows that hold both.
 */
export function latentCorrelator(values: Float64Array, size: number): Correlator {
  const columns = columnsOf(values, size).map((answers) => {
    const coded = codeColumn(answers);
    if (coded.levels <= MOST_GRADES) return { ...coded, answers: undefined };
    const [mean, deviation] = momentsOf(answers);
    return { ...codeColumn(answers.map((answer) => Math.round((answer - mean) / deviation / BIN_WIDTH))), answers };
  });
  // The second of each pair is graded.
  const pairs = allPairs(size)
    .map(({ from, to }) => (columns[to].answers ? [to, from] : [from, to]))
    .filter(([, j]) => !columns[j].answers);
  const crossing = ([i, j]: number[]): Crossing => ({ first: columns[i], second: columns[j] });
  const countsOf = tabulator(pairs.map(crossing));
  const mixed = pairs.filter(([i]) => columns[i].answers);
  const totalsOf = tabulator(mixed.map((pair) => ({ ...crossing(pair), scores: columns[pair[0]].answers })));
  const marginsOf = marginTabulator(columns);
  return (weights) => {
    const thresholds = marginsOf(weights).map(thresholdsOf);
    const moments = columns.map(({ answers }) => answers && momentsOf(answers, weights));
    const correlations =
      moments.filter(Boolean).length > 1
        ? pairwiseCorrelations(values, size, weights)
        : new Float64Array(size * size).fill(1);
    const totals = totalsOf(weights);
    for (const [k, counts] of countsOf(weights).entries()) {
      const [i, j] = pairs[k];
      const scale = moments[i];
      const scores =
        scale && totals[mixed.indexOf(pairs[k])].map((total, cell) => (total / counts[cell] - scale[0]) / scale[1]);
      correlations[i * size + j] = correlations[j * size + i] = scores
        ? polyserial(counts, scores, thresholds[j])
        : polychoric(counts, thresholds[i], thresholds[j]);
    }
    return correlations;
  };
}
