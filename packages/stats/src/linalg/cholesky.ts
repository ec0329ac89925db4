// These take the values of a square matrix and its size, so that a loop can reuse one array for matrices of many sizes.
// Symmetric inputs are read from their lower triangle.
import { InputError } from '../input-error.js';
import { factorLarge, inverseFactorLarge, inverseLarge, LARGE } from './cholesky-large.js';
import { checkSquare, mirrorLower } from './matrix.js';
import { dotAt } from './vector.js';

function checkRoom(matrix: Float64Array, size: number, vector = matrix): void {
  if (matrix.length >= size * size && vector.length >= size) return;
  throw new InputError(`A matrix of size ${size} needs ${size * size} values, and a vector for it ${size}.`);
}

/**
 * Overwrites the lower triangle of a symmetric matrix with L, where L L' is the matrix. Returns -1, or else the first
 * row that the earlier rows explain up to a share `tolerance` of its diagonal: the matrix is then not positive definite.
 */
export function choleskyInPlace(matrix: Float64Array, size: number, tolerance = 1e-12): number {
  checkRoom(matrix, size);
  if (size >= LARGE) return factorLarge(matrix, size, tolerance);
  for (let i = 0; i < size; i++) {
    const row = i * size;
    for (let j = 0; j < i; j++) {
      matrix[row + j] = (matrix[row + j] - dotAt(matrix, row, matrix, j * size, j)) / matrix[j * size + j];
    }
    const pivot = matrix[row + i] - dotAt(matrix, row, matrix, row, i);
    if (!(pivot > tolerance * Math.abs(matrix[row + i]))) return i;
    matrix[row + i] = Math.sqrt(pivot);
  }
  return -1;
}

/** A new matrix whose lower triangle is the Cholesky factor L, or null where the matrix is not positive definite. */
export function cholesky(matrix: Float64Array, size: number): Float64Array | null {
  checkSquare(matrix, size);
  const factor = matrix.slice();
  return choleskyInPlace(factor, size) < 0 ? factor : null;
}

/** Overwrites b with L^-1 b. Entries before `from` must be zero. */
export function forwardSolve(factor: Float64Array, size: number, b: Float64Array, from = 0): Float64Array {
  checkRoom(factor, size, b);
  for (let i = from; i < size; i++) {
    b[i] = (b[i] - dotAt(factor, i * size + from, b, from, i - from)) / factor[i * size + i];
  }
  return b;
}

/** Overwrites b with L'^-1 b. */
export function backSolve(factor: Float64Array, size: number, b: Float64Array): Float64Array {
  checkRoom(factor, size, b);
  for (let i = size - 1; i >= 0; i--) {
    const value = b[i] / factor[i * size + i];
    b[i] = value;
    for (let j = 0; j < i; j++) b[j] -= factor[i * size + j] * value;
  }
  return b;
}

/** Overwrites b with the x that solves L L' x = b. */
export function choleskySolve(factor: Float64Array, size: number, b: Float64Array): Float64Array {
  return backSolve(factor, size, forwardSolve(factor, size, b));
}

/** The upper triangle U = L'^-1. Multiplying by it solves for many rows at once: row i of B U is L^-1 b_i. */
export function inverseFactor(
  factor: Float64Array,
  size: number,
  inverse: Float64Array = new Float64Array(size * size),
): Float64Array {
  checkRoom(factor, size);
  if (size >= LARGE) return inverseFactorLarge(factor, size, inverse);
  for (let j = 0; j < size; j++) {
    const row = j * size;
    inverse[row + j] = 1 / factor[row + j];
    for (let i = j + 1; i < size; i++) {
      inverse[row + i] = -dotAt(factor, i * size + j, inverse, row + j, i - j) / factor[i * size + i];
    }
  }
  return inverse;
}

/** The whole inverse of L L'. A loop can pass the array to overwrite. */
export function choleskyInverse(factor: Float64Array, size: number, target?: Float64Array): Float64Array {
  checkRoom(factor, size);
  if (size >= LARGE) return inverseLarge(factor, size, target ?? new Float64Array(size * size));
  // Entry (i, j) of U U' needs only the entries from i on of rows i and j, so it can take the place of U.
  const inverse = inverseFactor(factor, size, target);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) inverse[i * size + j] = dotAt(inverse, i * size + i, inverse, j * size + i, size - i);
  }
  return mirrorLower(inverse, size);
}

/** The log determinant of L L'. */
export function choleskyLogDeterminant(factor: Float64Array, size: number): number {
  let total = 0;
  for (let i = 0; i < size; i++) total += 2 * Math.log(factor[i * size + i]);
  return total;
}
