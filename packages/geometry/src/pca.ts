import { InputError, type Vectors, vectorAt } from '@beliefspace/core';
import {
  addScaled,
  asMatrix,
  checkMatrix,
  crossProducts,
  leadingEigen,
  multiply,
  multiplyTransposed,
  sum,
  toRows,
} from '@beliefspace/stats';
import { PCA } from 'ml-pca';

export interface PrincipalComponents {
  mean: Float64Array;
  /** Unit vectors, each with its largest entry positive, as in scikit-learn. */
  axes: Vectors;
  /** The variance along each axis, dividing by n - 1. */
  variances: number[];
  /** The variance in all dimensions together. */
  totalVariance: number;
  /** Each vector's coordinates along the axes. */
  scores: Vectors;
}

/** The coordinates of vectors along `axes`, measured from `mean`. Give it the result of `principalComponents`. */
export function project(vectors: Vectors, { mean, axes }: { mean: ArrayLike<number>; axes: Vectors }): Vectors {
  return multiplyTransposed(vectors, axes, { origin: mean });
}

/** The first `count` principal components (default 4), or as many as there are dimensions. */
export function principalComponents(vectors: Vectors, count = 4): PrincipalComponents {
  checkMatrix(vectors);
  if (vectors.count < 2) throw new InputError('Principal components need at least two vectors.');
  if (!Number.isInteger(count) || count < 1) throw new InputError(`There cannot be ${count} principal components.`);
  const size = vectors.dimensions;
  const total = new Float64Array(size);
  for (let i = 0; i < vectors.count; i++) addScaled(total, vectorAt(vectors, i), 1);
  const mean = total.map((value) => value / vectors.count);
  const covariance = crossProducts(vectors.values, size, undefined, { origin: mean }).map(
    (value) => value / (vectors.count - 1),
  );
  const totalVariance = sum(mean.map((_, i) => covariance[i * size + i]));
  if (!Number.isFinite(totalVariance))
    throw new InputError('The vectors hold a missing, infinite or enormous value. Remove or replace it.');

  // ml-pca takes seconds for hundreds of dimensions, so it gets the covariance within the leading subspace.
  const basis = leadingEigen(covariance, size, count).vectors;
  const within = multiplyTransposed(multiply(basis, asMatrix(covariance, size)), basis);
  const pca = new PCA(toRows(within.values, basis.count), { isCovarianceMatrix: true });
  const turned = multiply(asMatrix(Float64Array.from(pca.getLoadings().to1DArray()), basis.count), basis);
  const signed = toRows(turned.values, size).flatMap((axis) => {
    const largest = axis.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    return axis.map((value) => value * Math.sign(largest));
  });
  const axes = asMatrix(Float32Array.from(signed), size);
  const variances = pca.getEigenvalues().map((value) => Math.max(value, 0));
  return { mean, axes, variances, totalVariance, scores: project(vectors, { mean, axes }) };
}
