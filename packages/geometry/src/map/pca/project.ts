import { createVectors, type Vectors } from '@beliefspace/core';
import { CHUNK, PANEL } from './kernels.js';
import { createWorkspace, padded } from './workspace.js';

/** Calls `visit` with each vector's dot products with the axes, after subtracting `origin`. The array is reused. */
export function forEachProjection(
  vectors: Vectors,
  origin: ArrayLike<number>,
  axes: Vectors,
  visit: (products: Float32Array, index: number) => void,
): void {
  const columns = padded(vectors.dimensions);
  const outputs = padded(axes.count);
  const { kernels, arrays, chunk, width, load } = createWorkspace(origin, [outputs * columns, CHUNK * outputs]);
  const [panels, out] = arrays;
  for (let axis = 0; axis < axes.count; axis++) {
    const first = (axis - (axis % PANEL)) * columns + (axis % PANEL);
    for (let j = 0; j < axes.dimensions; j++) panels[first + j * PANEL] = axes.values[axis * axes.dimensions + j];
  }
  const rows = Array.from({ length: CHUNK }, (_, row) => out.subarray(row * outputs, row * outputs + axes.count));
  for (let start = 0; start < vectors.count; start += CHUNK) {
    const count = load(vectors, start);
    for (let axis = 0; axis < outputs; axis += PANEL) {
      const panel = panels.byteOffset + axis * width;
      kernels.multiply(chunk.byteOffset, width, panel, out.byteOffset + 4 * axis, 4 * outputs);
    }
    for (let row = 0; row < count; row++) visit(rows[row], start + row);
  }
}

/** The coordinates of vectors along `axes`, measured from `mean`. Give it the result of `principalComponents`. */
export function project(vectors: Vectors, { mean, axes }: { mean: ArrayLike<number>; axes: Vectors }): Vectors {
  const scores = createVectors(vectors.count, axes.count);
  forEachProjection(vectors, mean, axes, (products, index) => scores.values.set(products, index * axes.count));
  return scores;
}
