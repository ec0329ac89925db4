import { type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled } from '../../distance.js';
import { CHUNK } from './kernels.js';
import { createWorkspace, padded } from './workspace.js';

// Each column of a chunk is scaled to this length. No entry then leaves 16 bits and, by the Cauchy-Schwarz
// inequality, no product of two columns leaves 32.
const COLUMN_LENGTH = 32_700;

/** The mean of evenly spaced vectors: near enough to the true mean that no digits cancel in the covariance. */
function roughMean(vectors: Vectors): Float32Array {
  const count = Math.min(vectors.count, 1000);
  const total = new Float64Array(vectors.dimensions);
  for (let i = 0; i < count; i++) addScaled(total, vectorAt(vectors, Math.floor((i * vectors.count) / count)), 1);
  return Float32Array.from(total, (value) => value / count);
}

/**
 * The mean and the rows of the covariance matrix (dividing by n - 1). It multiplies 16-bit integers, at twice the
 * speed of floats; that rounding moves an entry by about 2e-4 / sqrt(n) of the two standard deviations' product.
 */
export function meanAndCovariance(vectors: Vectors): { mean: Float64Array; covariance: Float64Array[] } {
  const { count, dimensions } = vectors;
  const columns = padded(dimensions);
  const origin = roughMean(vectors);
  const lengths = [columns, columns, (CHUNK * columns) / 2, columns * columns];
  const { kernels, arrays, chunk, width, sums, squares, load } = createWorkspace(origin, lengths);
  const [scale, unit, panels, total] = arrays;
  const offset = new Float64Array(dimensions);
  const diagonal = new Float64Array(dimensions);
  for (let start = 0; start < count; start += CHUNK) {
    load(vectors, start);
    for (let j = 0; j < dimensions; j++) {
      offset[j] += sums[j] / count;
      diagonal[j] += squares[j];
      unit[j] = Math.sqrt(squares[j]) / COLUMN_LENGTH;
      scale[j] = unit[j] && 1 / unit[j];
    }
    kernels.pack(chunk.byteOffset, width, scale.byteOffset, panels.byteOffset);
    kernels.gram(panels.byteOffset, width, unit.byteOffset, total.byteOffset);
  }
  const covariance = Array.from({ length: dimensions }, () => new Float64Array(dimensions));
  for (let i = 0; i < dimensions; i++) {
    for (let j = i; j < dimensions; j++) {
      const product = i === j ? diagonal[i] : total[i * columns + j];
      covariance[i][j] = covariance[j][i] = (product - count * offset[i] * offset[j]) / (count - 1);
    }
  }
  return { mean: offset.map((value, j) => value + origin[j]), covariance };
}
