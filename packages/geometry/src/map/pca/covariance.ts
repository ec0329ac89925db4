import { type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled } from '../../distance.js';
import { CHUNK } from './kernels.js';
import { startTeam } from './team.js';
import { createWorkspace, padded } from './workspace.js';

// From this many vectors on, products are taken of 16-bit integers, at twice the speed of floats. That rounding moves
// a correlation by about 2e-4 / sqrt(n), which is then under 1e-6.
const ROUNDED_FROM = 50_000;
// Each column of a chunk is scaled to this length. No entry then leaves 16 bits and, by the Cauchy-Schwarz
// inequality, no product of two columns leaves 32.
const COLUMN_LENGTH = 32_700;
/** How many packed chunks the threads take on at once. */
const BATCH = 16;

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
  const rounded = count >= ROUNDED_FROM;
  // Each chunk of a batch has the units of its columns, and its panels.
  const slots = Array.from({ length: rounded ? BATCH : 0 }, () => [columns, (CHUNK * columns) / 2]);
  const workspace = createWorkspace(origin, [columns, columns * columns, ...slots.flat()]);
  const { kernels, chunk, width, sums, squares, load } = workspace;
  const [scale, total, ...batch] = workspace.arrays;
  const team = rounded ? startTeam(workspace, total, batch) : undefined;
  const offset = new Float64Array(dimensions);
  const diagonal = new Float64Array(dimensions);
  for (let start = 0, slot = 0; start < count; start += CHUNK, slot = (slot + 1) % BATCH) {
    load(vectors, start);
    addScaled(offset, sums, 1 / count);
    addScaled(diagonal, squares, 1);
    if (!team) {
      kernels.gramOfFloats(chunk.byteOffset, width, total.byteOffset, 0, width);
      continue;
    }
    const [unit, panels] = batch.slice(2 * slot);
    for (let j = 0; j < dimensions; j++) {
      unit[j] = Math.sqrt(squares[j]) / COLUMN_LENGTH;
      scale[j] = unit[j] && 1 / unit[j];
    }
    kernels.pack(chunk.byteOffset, width, scale.byteOffset, panels.byteOffset);
    if (slot === BATCH - 1 || start + CHUNK >= count) team.multiply(slot + 1);
  }
  team?.stop();
  const covariance = Array.from(diagonal, (square, i) => {
    const row = new Float64Array(total.subarray(i * columns + i, i * columns + dimensions));
    row[0] = square;
    for (let j = 0; j < row.length; j++) row[j] = (row[j] - count * offset[i] * offset[i + j]) / (count - 1);
    return row;
  });
  return { mean: offset.map((value, j) => value + origin[j]), covariance };
}
