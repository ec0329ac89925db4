import { createVectors, InputError, type Vectors } from '@beliefspace/core';
import { meanAndCovariance } from './covariance.js';
import { combine, eigenpairs, leadingEigenvectors } from './eigen.js';
import { project } from './project.js';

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

const SPARE_AXES = 4;

function stack(rows: readonly ArrayLike<number>[]): Vectors {
  const vectors = createVectors(rows.length, rows[0].length);
  for (const [index, row] of rows.entries()) vectors.values.set(row, index * row.length);
  return vectors;
}

function covarianceOfCentred({ count, dimensions, values }: Vectors): number[][] {
  const rows = Array.from({ length: dimensions }, () => new Float64Array(dimensions));
  for (let start = 0; start < values.length; start += dimensions) {
    for (let i = 0; i < dimensions; i++) {
      const row = rows[i];
      const value = values[start + i];
      for (let j = 0; j <= i; j++) row[j] += value * values[start + j];
    }
  }
  return rows.map((_, i) => rows.map((_, j) => rows[Math.max(i, j)][Math.min(i, j)] / (count - 1)));
}

/** The first `count` principal components (default 4), or as many as there are dimensions. */
export function principalComponents(vectors: Vectors, count = 4): PrincipalComponents {
  if (vectors.count < 2) throw new InputError('Principal components need at least two vectors.');
  const { mean, covariance } = meanAndCovariance(vectors);
  const totalVariance = covariance.reduce((trace, row) => trace + row[0], 0);
  if (!Number.isFinite(totalVariance))
    throw new InputError('The vectors hold a missing, infinite or enormous value. Remove or replace it.');

  // Rounding in the covariance mixes axes of nearly equal variance. Diagonalising the exact covariance of a few more
  // scores than were asked for (Rayleigh-Ritz) separates them again.
  const rough = leadingEigenvectors(covariance, count + SPARE_AXES, count);
  const roughScores = project(vectors, { mean, axes: stack(rough) });
  const exact = eigenpairs(covarianceOfCentred(roughScores));
  const rotation = exact.vectors.slice(0, count).map((weights) => {
    const largest = combine(rough, weights).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    return weights.map((weight) => weight * Math.sign(largest));
  });
  return {
    mean,
    axes: stack(rotation.map((weights) => combine(rough, weights))),
    variances: exact.values.slice(0, count).map((value) => Math.max(value, 0)),
    totalVariance,
    scores: project(roughScores, { mean: new Float64Array(rough.length), axes: stack(rotation) }),
  };
}
