import { addScaled, type Evaluation, squareMatrices } from '@beliefspace/stats';
import type { Incomplete } from '../missing/arrange.js';
import { type Factored, factorModel } from '../missing/conditional.js';
import { expectMoments } from '../missing/expectation.js';
import { FitFailure } from '../model/failure.js';

// The panel vector-autoregressive model. Answers are x_t = mu_t + a + w_t: a person's lasting level a has covariance
// `between`, and their deviation is w_t = B w_(t-1) + D_t e_t, where the innovation e has covariance Psi and D_t is
// diagonal. D_1 = I, and the first wave is in the steady state of its own temperature.

export interface Shape {
  size: number;
  waves: number;
}

export const countParameters = ({ size, waves }: Shape): number => size * (3 * size + 2 * waves);

/** Views of the parts of a vector of parameters, or of its gradient. Symmetric matrices are held whole. */
export function partsOf(point: Float64Array, { size, waves }: Shape) {
  const [beta, innovation, between] = [0, 1, 2].map((k) => point.subarray(k * size * size, (k + 1) * size * size));
  const end = point.length - waves * size;
  return { beta, innovation, between, logScales: point.subarray(3 * size * size, end), mean: point.subarray(end) };
}

/** The V with V = B V B' + Psi. Each round doubles the number of terms of the sum of B^k Psi B'^k. */
function steadyState(beta: Float64Array, innovation: Float64Array, size: number): Float64Array {
  const { times, sandwich } = squareMatrices(size);
  const total = innovation.slice();
  for (let round = 0, power = beta; round < 16; round++, power = times(power, power)) {
    if (power.every((entry) => Math.abs(entry) < 1e-8)) return total;
    addScaled(total, sandwich(power, total), 1);
  }
  throw new FitFailure('no convergence', 0);
}

/** Multiplies entry (i, j) by the scales of items i and j at this wave. */
export function atTemperature(matrix: Float64Array, logScales: Float64Array, wave: number, size: number): Float64Array {
  const scales = logScales.subarray(wave * size, (wave + 1) * size).map(Math.exp);
  const scaled = matrix.slice();
  for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) scaled[i * size + j] *= scales[i] * scales[j];
  return scaled;
}

/** What the model implies at one point. `within[t][s]` is the covariance of w_t with w_s, for s up to t. */
export function impliedBy(point: Float64Array, shape: Shape): { within: Float64Array[][]; model: Factored } {
  const { size, waves } = shape;
  const width = waves * size;
  const { times, timesTransposed } = squareMatrices(size);
  const { beta, innovation, between, logScales, mean } = partsOf(point, shape);
  const within = [[steadyState(beta, innovation, size)]];
  for (let t = 1; t < waves; t++) {
    const row = within[t - 1].map((earlier) => times(beta, earlier));
    row.push(timesTransposed(row[t - 1], beta));
    addScaled(row[t], atTemperature(innovation, logScales, t, size), 1);
    within.push(row);
  }
  const covariance = new Float64Array(width * width);
  within.forEach((row, t) => {
    row.forEach((block, s) => {
      for (let i = 0, a = t * size; i < size; i++, a++) {
        for (let j = 0, b = s * size; j < size; j++, b++)
          covariance[a * width + b] = covariance[b * width + a] = block[i * size + j] + between[i * size + j];
      }
    });
  });
  return { within, model: factorModel({ mean, covariance }) };
}

/** -2 log L at one point, and its gradient. */
export function laggedDeviance(point: Float64Array, shape: Shape, data: Incomplete): Evaluation {
  const { size, waves } = shape;
  const width = waves * size;
  const { times, timesTransposed, transposedTimes, transpose } = squareMatrices(size);
  const { beta, innovation, logScales, mean } = partsOf(point, shape);
  const { within, model } = impliedBy(point, shape);
  const { precision } = model;
  // By Fisher's identity, the gradient is that of complete data at the expected moments S: n (K - K S K) for Sigma.
  const expected = expectMoments(data, model);
  const gradient = new Float64Array(point.length);
  const slopes = partsOf(gradient, shape);
  const [moments, shift] = [expected.covariance, expected.mean.map((value, a) => value - mean[a])];
  for (let a = 0; a < width; a++) {
    for (let b = 0; b < width; b++) {
      moments[a * width + b] += shift[a] * shift[b];
      slopes.mean[a] -= 2 * expected.count * precision[a * width + b] * shift[b];
    }
  }
  const explained = squareMatrices(width).sandwich(precision, moments);
  // Backwards through the recursion. pull[t][s] is the gradient for within[t][s], which below the diagonal stands twice.
  const pull = within.map((row, t) =>
    row.map((_, s) => {
      const block = new Float64Array(size * size);
      for (let i = 0; i < size; i++) {
        for (let j = 0, at = (t * size + i) * width + s * size; j < size; j++, at++)
          block[i * size + j] = (s < t ? 2 : 1) * expected.count * (precision[at] - explained[at]);
      }
      addScaled(slopes.between, block, 1);
      return block;
    }),
  );
  const symmetrise = (matrix: Float64Array): void => {
    const turned = transpose(matrix);
    for (let at = 0; at < matrix.length; at++) matrix[at] = (matrix[at] + turned[at]) / 2;
  };
  for (let t = waves - 1; t > 0; t--) {
    const own = pull[t][t];
    symmetrise(own);
    const scaled = atTemperature(own, logScales, t, size);
    addScaled(slopes.innovation, scaled, 1);
    for (let i = 0; i < size; i++) {
      for (let at = i * size; at < (i + 1) * size; at++)
        slopes.logScales[t * size + i] += 2 * scaled[at] * innovation[at];
    }
    addScaled(slopes.beta, times(own, within[t][t - 1]), 1);
    addScaled(pull[t][t - 1], times(own, beta), 1);
    for (let s = 0; s < t; s++) {
      addScaled(slopes.beta, timesTransposed(pull[t][s], within[t - 1][s]), 1);
      addScaled(pull[t - 1][s], transposedTimes(beta, pull[t][s]), 1);
    }
  }
  symmetrise(pull[0][0]);
  symmetrise(slopes.between);
  const first = steadyState(transpose(beta), pull[0][0], size);
  addScaled(slopes.innovation, first, 1);
  addScaled(slopes.beta, times(first, within[1][0]), 2);
  return { value: -2 * expected.logLikelihood, gradient };
}
