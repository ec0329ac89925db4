import { createRandom } from '../random.js';
import { type Eigenpairs, symmetricEigen } from './eigen.js';
import { asMatrix, checkSquare, sliceRows } from './matrix.js';
import { multiply } from './product.js';
import { addScaled, dot, dotAt } from './vector.js';

/** Removes from `vector` what lies along the basis (twice, as once leaves rounding error) and returns its length. */
function orthogonalise(vector: Float64Array, basis: readonly Float64Array[]): number {
  for (let pass = 0; pass < 2; pass++) for (const row of basis) addScaled(vector, row, -dot(vector, row));
  return Math.sqrt(dot(vector, vector));
}

/**
 * The `count` largest eigenvalues of a whole covariance or kernel matrix and their vectors, by Lanczos's method with full
 * reorthogonalisation. For a few of many, it is far quicker than `symmetricEigen`.
 */
export function leadingEigen(matrix: Float64Array, size: number, count: number): Eigenpairs {
  checkSquare(matrix, size);
  let negligible = 0;
  for (let i = 0; i < size; i++) negligible += 1e-10 * Math.abs(matrix[i * size + i]);
  // The result does not depend on the start, beyond the tolerance, so the user's seed has no place here.
  const random = createRandom(0);
  const basis: Float64Array[] = [];
  const diagonal: number[] = [];
  const beside: number[] = [];
  let next = new Float64Array(size);
  let length = 0;
  for (let steps = Math.min(16 + 2 * count, size); ; steps = Math.min(Math.ceil(1.5 * steps), size)) {
    while (basis.length < steps) {
      if (length <= negligible) {
        next = next.map(() => random.normal());
        length = orthogonalise(next, basis);
      }
      const current = next.map((value) => value / length);
      basis.push(current);
      next = current.map((_, i) => dotAt(matrix, i * size, current, 0, size));
      diagonal.push(dot(next, current));
      length = orthogonalise(next, basis);
      beside.push(length);
    }
    const [tridiagonal, rows] = [new Float64Array(steps * steps), new Float64Array(steps * size)];
    for (let i = 0; i < steps; i++) {
      tridiagonal[i * steps + i] = diagonal[i];
      if (i > 0) tridiagonal[i * steps + i - 1] = beside[i - 1];
      rows.set(basis[i], i * size);
    }
    const all = symmetricEigen(tridiagonal, steps);
    const [values, weights] = [all.values.slice(0, count), sliceRows(all.vectors, 0, count)];
    const converged = values.every(
      (_, i) => Math.abs(length * weights.values[(i + 1) * steps - 1]) <= 1e-10 * values[0],
    );
    if (converged || steps === size) return { values, vectors: multiply(weights, asMatrix(rows, size)) };
  }
}
