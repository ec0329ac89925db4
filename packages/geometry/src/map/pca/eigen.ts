import { createRandom } from '@beliefspace/stats';
import { PCA } from 'ml-pca';
import { addScaled, dot } from '../../distance.js';

/** The eigenvalues of a small covariance matrix, largest first, and its eigenvectors as rows. */
export function eigenpairs(covariance: number[][]): { values: number[]; vectors: number[][] } {
  const pca = new PCA(covariance, { isCovarianceMatrix: true });
  return { values: pca.getEigenvalues(), vectors: pca.getLoadings().to2DArray() };
}

/** The sum of `rows`, each times its weight. */
export function combine(rows: readonly Float64Array[], weights: readonly number[]): Float64Array {
  const total = new Float64Array(rows[0].length);
  for (let i = 0; i < weights.length; i++) addScaled(total, rows[i], weights[i]);
  return total;
}

function multiplySymmetric(matrix: readonly Float64Array[], vector: Float64Array): Float64Array<ArrayBuffer> {
  const product = new Float64Array(vector.length);
  for (let i = 0; i < vector.length; i++) {
    const row = matrix[i];
    const weight = vector[i];
    let total = row[0] * weight;
    for (let j = 1; j < row.length; j++) {
      total += row[j] * vector[i + j];
      product[i + j] += row[j] * weight;
    }
    product[i] += total;
  }
  return product;
}

/** Removes from `vector` what lies along the basis (twice, as once leaves rounding error) and returns its length. */
function orthogonalise(vector: Float64Array, basis: readonly Float64Array[]): number {
  for (let pass = 0; pass < 2; pass++) for (const row of basis) addScaled(vector, row, -dot(vector, row));
  return Math.sqrt(dot(vector, vector));
}

/**
 * The first `count` eigenvectors of a covariance matrix, whose rows start at the diagonal, by Lanczos's method with full
 * reorthogonalisation. The basis grows until the first `exact` of them have converged.
 */
export function leadingEigenvectors(covariance: readonly Float64Array[], count: number, exact: number): Float64Array[] {
  const size = covariance.length;
  const negligible = 1e-10 * covariance.reduce((trace, row) => trace + row[0], 0);
  // The result does not depend on the start, beyond the tolerance, so the user's seed has no place here.
  const random = createRandom(0);
  const basis: Float64Array[] = [];
  const diagonal: number[] = [];
  const beside: number[] = [];
  let next = new Float64Array(size);
  let length = 0;
  for (let steps = 16 + 2 * count; ; steps = Math.ceil(1.5 * steps)) {
    while (basis.length < Math.min(steps, size)) {
      if (length <= negligible) {
        next = next.map(() => random.normal());
        length = orthogonalise(next, basis);
      }
      const current = next.map((value) => value / length);
      basis.push(current);
      next = multiplySymmetric(covariance, current);
      diagonal.push(dot(next, current));
      length = orthogonalise(next, basis);
      beside.push(length);
    }
    const entry = (i: number, j: number): number =>
      i === j ? diagonal[i] : Math.abs(i - j) === 1 ? beside[Math.min(i, j)] : 0;
    const { values, vectors } = eigenpairs(basis.map((_, i) => basis.map((_, j) => entry(i, j))));
    const residuals = vectors.slice(0, exact).map((vector) => Math.abs(length * vector[basis.length - 1]));
    if (basis.length === size || Math.max(...residuals) <= 1e-8 * values[0])
      return vectors.slice(0, count).map((weights) => combine(basis, weights));
  }
}
