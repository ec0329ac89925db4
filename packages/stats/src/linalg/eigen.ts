import { InputError } from '../input-error.js';
import { range } from '../range.js';
import { asMatrix, checkSquare, type Matrix } from './matrix.js';
import { type RowKernels, rowKernels } from './row-kernels.js';

/** Eigenvalues with their vectors. */
export interface Eigenpairs {
  /** Largest first. */
  values: Float64Array;
  /** Row i is the unit eigenvector of value i. */
  vectors: Matrix<Float64Array>;
}

/**
 * Householder's reduction to Q T Q', with T tridiagonal, of the matrix at the start of the heap. Its rows are `stride`
 * apart and zero above the diagonal. Row i is left holding the u of its reflection I - u u'. `beside[i]` joins i and i + 1.
 */
function tridiagonalise({ heap, dot, add }: RowKernels, size: number, stride: number) {
  const [diagonal, beside] = [new Float64Array(size), new Float64Array(size)];
  const p = 2 * size * stride;
  for (let i = size - 1; i >= 0; i--) {
    const u = i * stride;
    diagonal[i] = heap[u + i];
    heap[u + i] = 0;
    const length = Math.sqrt(dot(u, u, i));
    if (length < 1e-100) continue;
    beside[i - 1] = heap[u + i - 1] > 0 ? -length : length;
    heap[u + i - 1] -= beside[i - 1];
    const scale = 1 / Math.sqrt(length * Math.abs(heap[u + i - 1]));
    for (let j = 0; j < i; j++) heap[u + j] *= scale;
    // With p = A u - (u' A u / 2) u, the reflected matrix is A - u p' - p u'.
    heap.fill(0, p, p + stride);
    for (let j = 0, row = 0; j < i; j++, row += stride) {
      add(p, row, j + 1, heap[u + j]);
      heap[p + j] = dot(row, u, j + 1);
    }
    add(p, u, i, -dot(u, p, i) / 2);
    for (let j = 0, row = 0; j < i; j++, row += stride) {
      add(row, p, j + 1, -heap[u + j]);
      add(row, u, j + 1, -heap[p + j]);
      heap[row + j + 1] = 0;
    }
  }
  return { diagonal, beside };
}

/** The QL method with implicit shifts. It leaves the eigenvalues in `d`, and reports each rotation of i and i + 1. */
function diagonalise(
  d: Float64Array,
  e: Float64Array,
  rotate: (i: number, cosine: number, sine: number) => void,
): void {
  const negligible = Number.EPSILON * d.reduce((norm, value, i) => Math.max(norm, Math.abs(value) + Math.abs(e[i])), 0);
  for (let low = 0; low < d.length; ) {
    let high = low;
    while (Math.abs(e[high]) > negligible) high++;
    if (high === low) {
      low++;
      continue;
    }
    const gap = (d[low + 1] - d[low]) / (2 * e[low]);
    let g = d[high] - d[low] + e[low] / (gap + (gap < 0 ? -1 : 1) * Math.hypot(gap, 1));
    let [sine, cosine, p] = [1, 1, 0];
    for (let i = high - 1; i >= low; i--) {
      const b = cosine * e[i];
      e[i + 1] = Math.hypot(sine * e[i], g);
      [sine, cosine] = [(sine * e[i]) / e[i + 1], g / e[i + 1]];
      g = d[i + 1] - p;
      const r = (d[i] - g) * sine + 2 * cosine * b;
      p = sine * r;
      d[i + 1] = g + p;
      g = cosine * r - b;
      rotate(i, cosine, sine);
    }
    d[low] -= p;
    [e[low], e[high]] = [g, 0];
  }
}

/** All eigenvalues and eigenvectors of a symmetric matrix, which is read from its lower triangle. */
export function symmetricEigen(matrix: Float64Array, size: number): Eigenpairs {
  checkSquare(matrix, size);
  if (!matrix.every(Number.isFinite)) throw new InputError('The matrix holds a missing or infinite value.');
  const unit = matrix.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) || 1;
  const stride = size + 2 - (size % 2);
  const kernels = rowKernels((2 * size + 1) * stride);
  const { heap, dot, add, rotate } = kernels;
  for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) heap[i * stride + j] = matrix[i * size + j] / unit;
  const { diagonal, beside } = tridiagonalise(kernels, size, stride);
  // Row j of Q' starts as that of the identity, passes through the reflections, and is then rotated into an eigenvector.
  const q = (j: number): number => (size + j) * stride;
  for (let j = 0; j < size; j++) {
    heap[q(j) + j] = 1;
    for (let i = j + 1; i < size; i++) add(q(j), i * stride, i, -dot(q(j), i * stride, i));
  }
  diagonalise(diagonal, beside, (i, cosine, sine) => rotate(q(i), q(i + 1), size, cosine, sine));
  const order = Array.from(range(size)).sort((a, b) => diagonal[b] - diagonal[a]);
  const vectors = new Float64Array(size * size);
  for (const [row, j] of order.entries()) vectors.set(heap.subarray(q(j), q(j) + size), row * size);
  return { values: Float64Array.from(order, (j) => unit * diagonal[j]), vectors: asMatrix(vectors, size) };
}
