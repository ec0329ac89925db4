import type { Interval } from '../result/model.js';

/** The p-value of a statistic that `beaten` of `count` resamples reach. It is never 0. */
export function resampledP(beaten: number, count: number): number {
  return (beaten + 1) / (count + 1);
}

/** The symmetric 95% interval and the two-sided test against zero, from how far each resample strays from the estimate. */
export function testResampled(estimate: number, errors: Float64Array): Interval {
  const sizes = errors.map(Math.abs).sort();
  const margin = sizes[Math.min(sizes.length, Math.ceil(0.95 * (sizes.length + 1))) - 1];
  const beaten = sizes.filter((size) => size >= Math.abs(estimate) * (1 - 1e-12)).length;
  return { estimate, lower: estimate - margin, upper: estimate + margin, p: resampledP(beaten, sizes.length) };
}

/** An interval on another scale, through a rising function. */
export function transform({ estimate, lower, upper, p }: Interval, to: (value: number) => number): Interval {
  return { estimate: to(estimate), lower: to(lower), upper: to(upper), p };
}
