import { choleskyInPlace, choleskyInverse } from './cholesky.js';
import { symmetricEigen } from './eigen.js';
import { asMatrix, checkSquare, type Matrix } from './matrix.js';
import { transposeMultiply } from './product.js';

/** The inverse of a positive definite matrix. */
export function symmetricInverse(matrix: Float64Array, size: number): Float64Array {
  checkSquare(matrix, size);
  const factor = matrix.slice();
  choleskyInPlace(factor, size);
  return choleskyInverse(factor, size);
}

/** A positive definite matrix to any power, such as its symmetric square root. */
export function symmetricPower(matrix: Float64Array, size: number, power: number): Matrix<Float64Array> {
  const { values, vectors } = symmetricEigen(matrix, size);
  const scaled = vectors.values.map((value, at) => value * values[Math.floor(at / size)] ** power);
  return transposeMultiply(vectors, asMatrix(scaled, size));
}
