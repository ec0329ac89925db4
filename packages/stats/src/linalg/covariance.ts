import { checkSquare } from './matrix.js';
import { crossProducts } from './product.js';

export interface Moments {
  /** The sum of the weights. */
  count: number;
  mean: Float64Array;
  /** Divides by `count`, as maximum likelihood does. */
  covariance: Float64Array;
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
  checkSquare(covariance, size);
  return covariance.map((value, at) => {
    const i = Math.floor(at / size);
    const j = at % size;
    return value / Math.sqrt(covariance[i * size + i] * covariance[j * size + j]);
  });
}
