import type { JobOptions } from '@beliefspace/core';
import { cholesky, type Moments } from '@beliefspace/stats';
import { convergence } from '../model/convergence.js';
import { FitFailure } from '../model/failure.js';
import type { Incomplete } from './arrange.js';
import type { Normal } from './conditional.js';
import { expectMoments } from './expectation.js';

const MAX_CYCLES = 500;

/** Independent columns with their observed means and variances. */
export function independentModel({ size, fewGaps, fewAnswers }: Incomplete): Normal {
  const [counts, sums, squares] = [0, 1, 2].map(() => new Float64Array(size));
  for (const { seen, values, weights } of [...fewGaps, ...fewAnswers]) {
    for (let at = 0; at < values.length; at++) {
      const column = seen[at % seen.length];
      const weight = weights[Math.floor(at / seen.length)];
      counts[column] += weight;
      sums[column] += weight * values[at];
      squares[column] += weight * values[at] ** 2;
    }
  }
  const mean = sums.map((total, i) => total / counts[i]);
  const covariance = new Float64Array(size * size);
  for (let i = 0; i < size; i++) covariance[i * size + i] = squares[i] / counts[i] - mean[i] ** 2;
  return { mean, covariance };
}

/** The largest step in any covariance, in units of correlation, and the column that made it. */
function largestStep(from: Normal, to: Normal): { step: number; column: number } {
  const size = to.mean.length;
  const sd = to.mean.map((_, i) => Math.sqrt(to.covariance[i * size + i]));
  const largest = { step: 0, column: 0 };
  for (let i = 0; i < size; i++) {
    let step = Math.abs(to.mean[i] - from.mean[i]) / sd[i];
    for (let j = 0; j <= i; j++) {
      step = Math.max(step, Math.abs(to.covariance[i * size + j] - from.covariance[i * size + j]) / sd[i] / sd[j]);
    }
    if (step > largest.step) Object.assign(largest, { step, column: i });
  }
  return largest;
}

/** Jumps ahead along two EM steps (SQUAREM, of Varadhan and Roland), unless that leaves the positive definite matrices. */
function extrapolate(a: Normal, b: Normal, c: Normal): Normal {
  let speed = 0;
  let bend = 0;
  a.covariance.forEach((value, i) => {
    speed += (b.covariance[i] - value) ** 2;
    bend += (c.covariance[i] - 2 * b.covariance[i] + value) ** 2;
  });
  const length = Math.min(Math.max(1, Math.sqrt(speed / bend)), 16);
  const jump = (key: keyof Normal): Float64Array =>
    a[key].map((x, i) => x + 2 * length * (b[key][i] - x) + length ** 2 * (c[key][i] - 2 * b[key][i] + x));
  const covariance = jump('covariance');
  return cholesky(covariance, a.mean.length) ? { mean: jump('mean'), covariance } : c;
}

/** Full-information maximum likelihood by EM. `maximise` gives the model's covariance for expected moments. */
export function fitIncomplete(
  data: Incomplete,
  start: Normal,
  maximise: (expected: Moments) => Float64Array,
  tolerance: number,
  job: JobOptions = {},
): Normal {
  const report = convergence('Modelling missing answers', tolerance, job);
  const step = (model: Normal): Normal => {
    const expected = expectMoments(data, model);
    return { mean: expected.mean, covariance: maximise(expected) };
  };
  let model = start;
  for (let cycle = 0; ; cycle++) {
    const once = step(model);
    const { step: moved, column } = largestStep(model, once);
    report(moved);
    if (moved < tolerance) return once;
    if (cycle === MAX_CYCLES) throw new FitFailure('no convergence', column);
    model = step(extrapolate(model, once, step(once)));
  }
}
