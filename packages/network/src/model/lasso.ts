import { dotAt, sweepLasso } from '@beliefspace/stats';
import { FitFailure } from './failure.js';

const MAX_SWEEPS = 20_000;

/** A solution of the graphical lasso: its covariance and, in each row of `slopes`, one item's regression on the others. */
export interface Lasso {
  lambda: number;
  fitted: Float64Array;
  slopes: Float64Array;
}

/** Solves the graphical lasso in place. */
export function descend(lasso: Lasso, sample: Float64Array, size: number, tolerance: number): void {
  if (sweepLasso(lasso, sample, size, { tolerance, sweeps: MAX_SWEEPS })) return;
  const sizes = lasso.slopes.map(Math.abs);
  throw new FitFailure('no convergence', Math.floor(sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b))) / size));
}

/** Writes the lasso's precision matrix, made symmetric. */
export function precisionOf({ fitted, slopes }: Lasso, size: number, precision: Float64Array): Float64Array {
  for (let i = 0; i < size; i++) {
    const own = 1 / (1 - dotAt(fitted, i * size, slopes, i * size, size));
    precision[i * size + i] = own;
    for (let k = 0; k < i; k++)
      precision[i * size + k] = precision[k * size + i] =
        0 - (own * slopes[i * size + k] + precision[k * size + k] * slopes[k * size + i]) / 2;
  }
  return precision;
}
