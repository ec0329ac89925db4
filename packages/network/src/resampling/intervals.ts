import type { Interval } from '../result/inference.js';

/** The p-value of a statistic that `beaten` of `count` resamples reach. It is never 0. */
export function resampledP(beaten: number, count: number): number {
  return (beaten + 1) / (count + 1);
}

/** How many of the sorted values are at least `size`, give or take rounding. */
function countReaching(sorted: Float64Array, size: number): number {
  const first = sorted.findIndex((value) => value >= size * (1 - 1e-12));
  return first < 0 ? 0 : sorted.length - first;
}

/**
 * Symmetric 95% intervals and two-sided tests against zero for a family of estimates. `errors(k)` gives how far each
 * resample strays from estimate k. `adjustedP` compares with each resample's largest standardised error (Westfall and
 * Young's max-T), which holds the chance of any false alarm in the family.
 */
export function testFamily(
  estimates: readonly number[],
  errors: (k: number) => Float64Array,
): (Interval & { adjustedP: number })[] {
  const largest = new Float64Array(errors(0).length);
  const count = largest.length;
  const tested = estimates.map((estimate, k) => {
    const sizes = errors(k).map(Math.abs);
    const scale = Math.sqrt(sizes.reduce((total, size) => total + size * size, 0) / count) || 1;
    for (let i = 0; i < count; i++) largest[i] = Math.max(largest[i], sizes[i] / scale);
    const margin = sizes.sort()[Math.min(count, Math.ceil(0.95 * (count + 1))) - 1];
    const p = resampledP(countReaching(sizes, Math.abs(estimate)), count);
    return { scale, interval: { estimate, lower: estimate - margin, upper: estimate + margin, p } };
  });
  largest.sort();
  return tested.map(({ scale, interval }) => ({
    ...interval,
    adjustedP: resampledP(countReaching(largest, Math.abs(interval.estimate) / scale), count),
  }));
}

/** An interval on another scale, through a rising function. */
export function transform({ estimate, lower, upper, p }: Interval, to: (value: number) => number): Interval {
  return { estimate: to(estimate), lower: to(lower), upper: to(upper), p };
}
