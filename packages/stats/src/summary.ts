import { checkSameLength, checkShare, checkSorted } from './check.js';

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Sample covariance, dividing by n - 1. */
export function covariance(x: ArrayLike<number>, y: ArrayLike<number>): number {
  checkSameLength(x, y);
  const meanX = mean(x);
  const meanY = mean(y);
  let total = 0;
  for (let i = 0; i < x.length; i++) total += (x[i] - meanX) * (y[i] - meanY);
  return total / (x.length - 1);
}

/** Sample variance, dividing by n - 1. */
export function variance(values: ArrayLike<number>): number {
  return covariance(values, values);
}

export function standardDeviation(values: ArrayLike<number>): number {
  return Math.sqrt(variance(values));
}

/** Pearson's r. NaN when either side is constant. */
export function pearson(x: ArrayLike<number>, y: ArrayLike<number>): number {
  return covariance(x, y) / Math.sqrt(variance(x) * variance(y));
}

/** The quantile of values already sorted upwards, interpolated as R's default (type 7). */
export function quantileSorted(sorted: ArrayLike<number>, probability: number): number {
  checkShare(probability, 'A quantile’s probability');
  checkSorted(sorted);
  const position = (sorted.length - 1) * probability;
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}
