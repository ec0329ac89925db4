import {
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  dotAt,
  type Moments,
} from '@beliefspace/stats';
import { FitFailure, factorise } from '../model/failure.js';

export type Normal = Pick<Moments, 'mean' | 'covariance'>;

/** A normal model with its precision K, and `pull` = K mu. */
export interface Factored extends Normal {
  size: number;
  precision: Float64Array;
  pull: Float64Array;
  logDeterminant: number;
}

export function factorModel(normal: Normal | Factored): Factored {
  if ('precision' in normal) return normal;
  const { mean, covariance } = normal;
  const size = mean.length;
  const factor = factorise(covariance, size);
  return {
    size,
    mean,
    covariance,
    precision: choleskyInverse(factor, size),
    pull: choleskySolve(factor, size, mean.slice()),
    logDeterminant: choleskyLogDeterminant(factor, size),
  };
}

/** Writes to `block` the Cholesky factor of these rows and columns of a matrix. */
export function factorBlock(matrix: Float64Array, size: number, columns: number[], block: Float64Array): void {
  const count = columns.length;
  for (let a = 0; a < count; a++) {
    for (let b = 0, row = columns[a] * size; b <= a; b++) block[a * count + b] = matrix[row + columns[b]];
  }
  const dependent = choleskyInPlace(block, count);
  if (dependent >= 0) throw new FitFailure('dependent', columns[dependent]);
}

/**
 * Writes to `guess` the expected values of a row's gaps m: K_mm^-1 (K mu - K x)_m. The row x has zero in its gaps, and
 * nothing else from column `end` on. `block` is the factor of K_mm.
 */
export function guessGaps(
  { size, precision, pull }: Factored,
  gaps: number[],
  block: Float64Array,
  row: Float64Array,
  end: number,
  guess: Float64Array,
): void {
  for (let a = 0; a < gaps.length; a++) guess[a] = pull[gaps[a]] - dotAt(precision, gaps[a] * size, row, 0, end);
  choleskySolve(block, gaps.length, guess);
}

/** Weighted sums over some rows, each with its gaps at their expected values, less the model's mean. */
export interface Sums {
  count: number;
  total: Float64Array;
  products: Float64Array;
  /** Of the gaps' covariance given the answers. */
  uncertainty: Float64Array;
  /** Of ln det (2 pi Sigma_oo), o being a row's answers. */
  logDeterminants: number;
}

export const LOG_TWO_PI = Math.log(2 * Math.PI);
