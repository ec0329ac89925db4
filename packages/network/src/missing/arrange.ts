import { cholesky, columnMoments, crossProducts, sum } from '@beliefspace/stats';
import { findPatterns, type Pattern } from './patterns.js';

/** A pattern's answers, as a table of the columns in `seen`, with a weight for each row. */
interface Part extends Omit<Pattern, 'rows'> {
  values: Float64Array;
  weights: number[];
}

/** A table with gaps, arranged for the E-step, which works on a row's gaps or on its answers, whichever are fewer. */
export interface Incomplete {
  size: number;
  fewGaps: Part[];
  fewAnswers: Part[];
  /** The rows of `fewGaps` in turn, at full width and with zero in the gaps, and their weighted sum of x x'. */
  padded: Float64Array;
  products: Float64Array;
}

/**
 * The E-step is linear in a pattern's answers, so it needs only their mean and covariance L L'. The corners of a regular
 * simplex, mapped by L, have both, and are only one more than the columns.
 */
function condense(part: Part): Part {
  const size = part.seen.length;
  if (size === 0 || part.weights.length < 2 * (size + 1)) return part;
  const { mean, covariance } = columnMoments(part.values, size, part.weights);
  const factor = cholesky(covariance, size);
  if (!factor) return part;
  const values = new Float64Array((size + 1) * size);
  for (let i = 0; i < size; i++) {
    // Helmert's contrast k is 1 for the corners up to k, and -(k + 1) for the next.
    let later = 0;
    for (let k = size - 1; k >= 0; k--) {
      const unit = k <= i ? factor[i * size + k] * Math.sqrt((size + 1) / ((k + 1) * (k + 2))) : 0;
      values[(k + 1) * size + i] = mean[i] + later - (k + 1) * unit;
      later += unit;
    }
    values[i] = mean[i] + later;
  }
  return { ...part, values, weights: new Array(size + 1).fill(sum(part.weights) / (size + 1)) };
}

function pad(parts: readonly Part[], size: number): Float64Array {
  const padded = new Float64Array(size * sum(parts.map(({ weights }) => weights.length)));
  let start = 0;
  for (const { seen, values } of parts) {
    for (let at = 0; at < values.length; start += size) {
      for (let a = 0; a < seen.length; a++) padded[start + seen[a]] = values[at++];
    }
  }
  return padded;
}

/** Arranges a table in which NaN marks a gap. */
export function arrangeGaps(table: Float64Array, size: number, weights?: ArrayLike<number>): Incomplete {
  const [fewGaps, fewAnswers]: Part[][] = [[], []];
  for (const { gaps, seen, rows } of findPatterns(table, size, weights)) {
    const values = new Float64Array(rows.length * seen.length);
    for (let row = 0, at = 0; row < rows.length; row++) {
      for (let a = 0; a < seen.length; a++) values[at++] = table[rows[row] * size + seen[a]];
    }
    const part = condense({ gaps, seen, values, weights: rows.map((row) => weights?.[row] ?? 1) });
    (gaps.length <= seen.length ? fewGaps : fewAnswers).push(part);
  }
  const padded = pad(fewGaps, size);
  const products = crossProducts(
    padded,
    size,
    fewGaps.flatMap((part) => part.weights),
  );
  return { size, fewGaps, fewAnswers, padded, products };
}
