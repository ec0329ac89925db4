import { type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled } from '../../distance.js';
import { CHUNK } from './kernels.js';
import { createWorkspace, padded } from './workspace.js';

// From this many vectors on, products are taken of 16-bit integers, at twice the speed of floats. That rounding moves
// a correlation by about 2e-4 / sqrt(n), which is then under 1e-6.
const ROUNDED_FROM = 50_000;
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

/** The mean, and each row of the covariance matrix (dividing by n - 1) from its diagonal entry on. */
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
    if (count < ROUNDED_FROM) {
      kernels.gramOfFloats(chunk.byteOffset, width, total.byteOffset);
    } else {
      kernels.pack(chunk.byteOffset, width, scale.byteOffset, panels.byteOffset);
      kernels.gramOfIntegers(panels.byteOffset, width, total.byteOffset, unit.byteOffset);
    }
  }
  const covariance = Array.from(diagonal, (square, i) => {
    const row = new Float64Array(total.subarray(i * columns + i, i * columns + dimensions));
    row[0] = square;
    for (let j = 0; j < row.length; j++) row[j] = (row[j] - count * offset[i] * offset[i + j]) / (count - 1);
    return row;
  });
  return { mean: offset.map((value, j) => value + origin[j]), covariance };
}
