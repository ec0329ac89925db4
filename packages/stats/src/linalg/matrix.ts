import { InputError } from '../input-error.js';

export type Floats = Float32Array | Float64Array;

/** A dense matrix in row order: `count` rows of `dimensions` numbers. Core's `Vectors` is one of float32. */
export interface Matrix<Values extends Floats = Floats> {
  count: number;
  dimensions: number;
  values: Values;
}

/** Refuses a matrix whose values do not fill its shape. */
export function checkMatrix({ count, dimensions, values }: Matrix): void {
  if (Number.isInteger(count) && Number.isInteger(dimensions) && values?.length === count * dimensions) return;
  throw new InputError(`A matrix of ${count} by ${dimensions} cannot have ${values?.length} values.`);
}

export function checkSquare(values: Floats, size: number): void {
  checkMatrix({ count: size, dimensions: size, values });
}

/** `values` as a matrix with rows of this length. Nothing is copied. */
export function asMatrix<Values extends Floats>(values: Values, dimensions: number): Matrix<Values> {
  const count = values.length && values.length / dimensions;
  if (!Number.isInteger(count)) throw new InputError(`${values.length} values do not fill rows of ${dimensions}.`);
  return { count, dimensions, values };
}

/** The rows from `start` up to `end`, as a view that shares their memory. */
export function sliceRows<Values extends Floats>(matrix: Matrix<Values>, start: number, end: number): Matrix<Values> {
  const { dimensions, values } = matrix;
  return asMatrix(values.subarray(start * dimensions, end * dimensions) as Values, dimensions);
}

/** A table in row order as nested arrays, for JSON. */
export function toRows(values: Floats, columns: number): number[][] {
  return Array.from({ length: asMatrix(values, columns).count }, (_, row) =>
    Array.from(values.subarray(row * columns, (row + 1) * columns)),
  );
}

/** Copies the lower triangle onto the upper one, in place. */
export function mirrorLower(matrix: Float64Array, size: number): Float64Array {
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) matrix[j * size + i] = matrix[i * size + j];
  return matrix;
}

/** A', as a new matrix. */
export function transpose({ count, dimensions, values }: Matrix<Float64Array>): Matrix<Float64Array> {
  const turned = new Float64Array(values.length);
  for (let i = 0; i < count; i++)
    for (let j = 0; j < dimensions; j++) turned[j * count + i] = values[i * dimensions + j];
  return { count: dimensions, dimensions: count, values: turned };
}
