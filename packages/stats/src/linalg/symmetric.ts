import { choleskyInPlace, choleskyInverse } from './cholesky.js';
import { symmetricEigen } from './eigen.js';
import { asMatrix, checkSquare, type Matrix } from './matrix.js';
import { multiplyTransposed, transposeMultiply } from './product.js';
import { addScaled } from './vector.js';

/** Below this size, plain loops are as quick as the product's kernel. */
const SMALL = 64;

function block(matrix: Float64Array, size: number, top: number, left: number, rows: number, columns: number) {
  const values = new Float64Array(rows * columns);
  for (let i = 0, at = top * size + left; i < rows; i++, at += size) {
    values.set(matrix.subarray(at, at + columns), i * columns);
  }
  return asMatrix(values, columns);
}

/** The inverse of a whole positive definite matrix, by halves and their Schur complement, so that most work is products. */
export function symmetricInverse(matrix: Float64Array, size: number): Float64Array {
  checkSquare(matrix, size);
  if (size <= SMALL) {
    const factor = matrix.slice();
    choleskyInPlace(factor, size);
    return choleskyInverse(factor, size);
  }
  const [half, rest] = [size >> 1, size - (size >> 1)];
  const below = block(matrix, size, half, 0, rest, half);
  const first = symmetricInverse(block(matrix, size, 0, 0, half, half).values, half);
  const slopes = multiplyTransposed(below, asMatrix(first, half));
  const complement = block(matrix, size, half, half, rest, rest).values;
  addScaled(complement, multiplyTransposed(slopes, below).values, -1);
  const last = symmetricInverse(complement, rest);
  const cross = transposeMultiply(asMatrix(last, rest), slopes);
  addScaled(first, transposeMultiply(slopes, cross).values, 1);

  const inverse = new Float64Array(size * size);
  for (let i = 0; i < half; i++) inverse.set(first.subarray(i * half, (i + 1) * half), i * size);
  for (let i = 0; i < rest; i++) {
    const row = (half + i) * size;
    inverse.set(last.subarray(i * rest, (i + 1) * rest), row + half);
    for (let j = 0; j < half; j++) inverse[row + j] = inverse[j * size + half + i] = -cross.values[i * half + j];
  }
  return inverse;
}

/** A positive definite matrix to any power, such as its symmetric square root. */
export function symmetricPower(matrix: Float64Array, size: number, power: number): Matrix<Float64Array> {
  const { values, vectors } = symmetricEigen(matrix, size);
  const scaled = vectors.values.map((value, at) => value * values[Math.floor(at / size)] ** power);
  return transposeMultiply(vectors, asMatrix(scaled, size));
}
