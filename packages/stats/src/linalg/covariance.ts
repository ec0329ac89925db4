import { mirrorLower } from './cholesky.js';

export interface Moments {
  /** The sum of the weights. */
  count: number;
  mean: Float64Array;
  /** Divides by `count`, as maximum likelihood does. */
  covariance: Float64Array;
}

/**
 * The weighted sum of x x' over the rows x of a table with `size` columns. Rows of weight zero cost nothing, and rows
 * are taken four at a time so that each sum is loaded and stored a quarter as often.
 */
export function crossProducts(rows: Float64Array, size: number, weights?: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(size * size);
  const count = rows.length / size;
  const starts = new Int32Array(4);
  const factors = new Float64Array(4);
  for (let row = 0; row < count; ) {
    factors.fill(0);
    for (let taken = 0; taken < 4 && row < count; row++) {
      factors[taken] = weights ? weights[row] : 1;
      if (factors[taken] !== 0) starts[taken++] = row * size;
    }
    const a = starts[0];
    const b = starts[1];
    const c = starts[2];
    const d = starts[3];
    for (let i = 0; i < size; i++) {
      const xa = factors[0] * rows[a + i];
      const xb = factors[1] * rows[b + i];
      const xc = factors[2] * rows[c + i];
      const xd = factors[3] * rows[d + i];
      for (let j = 0, at = i * size; j <= i; j++, at++) {
        sums[at] += xa * rows[a + j] + xb * rows[b + j] + xc * rows[c + j] + xd * rows[d + j];
      }
    }
  }
  return mirrorLower(sums, size);
}

/** The moments of the columns, in one pass: meant for values whose mean is not far larger than their spread. */
export function columnMoments(rows: Float64Array, size: number, weights?: ArrayLike<number>): Moments {
  const mean = new Float64Array(size);
  let count = 0;
  for (let row = 0, at = 0; at < rows.length; row++, at += size) {
    const weight = weights ? weights[row] : 1;
    if (weight === 0) continue;
    count += weight;
    for (let i = 0; i < size; i++) mean[i] += weight * rows[at + i];
  }
  for (let i = 0; i < size; i++) mean[i] /= count;
  const covariance = crossProducts(rows, size, weights);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) covariance[i * size + j] = covariance[i * size + j] / count - mean[i] * mean[j];
  }
  return { count, mean, covariance };
}

/** Scales a covariance matrix to a unit diagonal. */
export function correlationMatrix(covariance: Float64Array, size: number): Float64Array {
  return covariance.map((value, at) => {
    const i = Math.floor(at / size);
    const j = at % size;
    return value / Math.sqrt(covariance[i * size + i] * covariance[j * size + j]);
  });
}

/** A table in row order as nested arrays, for JSON. */
export function toRows(values: Float64Array, columns: number): number[][] {
  return Array.from({ length: values.length / columns }, (_, row) =>
    Array.from(values.subarray(row * columns, (row + 1) * columns)),
  );
}
