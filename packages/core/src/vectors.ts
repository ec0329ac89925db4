import type { Matrix } from '@beliefspace/stats';
import { InputError } from '@beliefspace/stats';
import { assertLength, assertPosition } from './shapes.js';

/** `count` vectors of equal length, one after the other in `values`. */
export type Vectors = Matrix<Float32Array>;

/** Vectors of zeros. */
export function createVectors(count: number, dimensions: number): Vectors {
  if (![count, dimensions].every((size) => Number.isInteger(size) && size >= 0)) {
    throw new InputError(`There cannot be ${count} vectors of ${dimensions} dimensions. Give whole numbers from 0.`);
  }
  return { count, dimensions, values: new Float32Array(count * dimensions) };
}

/** One vector, as a view that shares its memory with the rest. */
export function vectorAt({ count, dimensions, values }: Vectors, index: number): Float32Array {
  assertLength('`values`', values, count * dimensions, 'dimension of each vector');
  assertPosition('vector', index, count);
  return values.subarray(index * dimensions, (index + 1) * dimensions);
}

/** A copy of the vectors at `indices`, in that order. */
export function selectVectors(vectors: Vectors, indices: ArrayLike<number>): Vectors {
  const selected = createVectors(indices.length, vectors.dimensions);
  for (let i = 0; i < indices.length; i++) vectorAt(selected, i).set(vectorAt(vectors, indices[i]));
  return selected;
}
