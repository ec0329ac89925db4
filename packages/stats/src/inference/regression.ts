import { choleskyInPlace, choleskyInverse, choleskySolve } from '../linalg/cholesky.js';
import { covariance, mean, variance } from '../summary.js';
import { type TTest, tTest } from './tests.js';

export interface Regression {
  /** One per predictor; null for a predictor that is constant or that the earlier ones determine, as in R's `lm`. */
  slopes: (TTest | null)[];
  intercept: number;
  rSquared: number;
}

/** Least squares with an intercept. Null where no degree of freedom is left. */
export function linearRegression(y: ArrayLike<number>, predictors: readonly ArrayLike<number>[]): Regression | null {
  const gram = predictors.map((a) => predictors.map((b) => covariance(a, b)));
  const kept = predictors.map((_, i) => i).filter((i) => Array.from(predictors[i]).some((x) => x !== predictors[i][0]));
  let factor: Float64Array;
  for (;;) {
    factor = Float64Array.from(kept.flatMap((i) => kept.map((j) => gram[i][j])));
    const dependent = choleskyInPlace(factor, kept.length, 1e-9);
    if (dependent < 0) break;
    kept.splice(dependent, 1);
  }
  const size = kept.length;
  const df = y.length - size - 1;
  if (df < 1) return null;
  const links = Float64Array.from(kept, (i) => covariance(predictors[i], y));
  const slopes = choleskySolve(factor, size, links.slice());
  const explained = slopes.reduce((total, slope, k) => total + slope * links[k], 0);
  const noise = Math.max(0, variance(y) - explained) / df;
  const inverse = choleskyInverse(factor, size);
  return {
    slopes: predictors.map((_, i) => {
      const k = kept.indexOf(i);
      return k < 0 ? null : tTest(slopes[k], Math.sqrt(noise * inverse[k * size + k]), df);
    }),
    intercept: kept.reduce((rest, i, k) => rest - slopes[k] * mean(predictors[i]), mean(y)),
    rSquared: explained / variance(y),
  };
}
