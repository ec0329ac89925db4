import { tableCorrelation } from '@beliefspace/stats';
import { allPairs, pairMatrix } from '../model/graph.js';
import { codeColumn, columnsOf, MOST_GRADES } from './coding.js';
import { type Correlator, pairwiseCorrelations } from './pairwise.js';
import { marginTabulator, tabulator } from './tables.js';

/** Each answer's mean rank, as a share from -1/2 to 1/2. */
function midranks(counts: Float64Array): Float64Array {
  let below = 0;
  const ranks = counts.map((count) => {
    below += count;
    return below - count / 2;
  });
  return ranks.map((rank) => rank / below - 0.5);
}

/** Spearman's correlations: Pearson's of the weighted midranks, which are taken over all the answers to an item. */
export function rankCorrelator(values: Float64Array, size: number): Correlator {
  const columns = columnsOf(values, size).map(codeColumn);
  const marginsOf = marginTabulator(columns);
  if (columns.some(({ levels }) => levels > MOST_GRADES)) {
    const table = new Float64Array(values.length);
    return (weights) => {
      for (const [i, ranks] of marginsOf(weights).map(midranks).entries()) {
        const { codes, levels } = columns[i];
        for (let row = 0; row < codes.length; row++)
          table[row * size + i] = codes[row] < levels ? ranks[codes[row]] : Number.NaN;
      }
      return pairwiseCorrelations(table, size, weights);
    };
  }
  const pairs = allPairs(size);
  const countsOf = tabulator(pairs.map(({ from, to }) => ({ first: columns[from], second: columns[to] })));
  return (weights) => {
    const ranks = marginsOf(weights).map(midranks);
    const correlations = countsOf(weights).map((counts, k) =>
      tableCorrelation(counts, ranks[pairs[k].from], ranks[pairs[k].to]),
    );
    return pairMatrix(correlations, size).map((value, at) => (at % (size + 1) ? value : 1));
  };
}
