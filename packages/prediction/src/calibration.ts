import { dot, sigmoid } from '@beliefspace/stats';
import { LogisticNewton } from './vote-model/logistic.js';

/** An intercept, then a slope per score: P(agree) = logistic(intercept + slopes . scores). */
export type Calibration = number[];

/** A normal prior on one coefficient. */
export interface Expectation {
  mean: number;
  sd: number;
}

/** Platt scaling on held-out votes. `priors` has the intercept's, then each score's; `weight` is that of one vote. */
export function fitCalibration(
  stances: ArrayLike<number>,
  scores: readonly ArrayLike<number>[],
  priors: readonly Expectation[],
  weight = 1,
): Calibration {
  // In units of the priors' spread, one step limit suits scores of any scale.
  const solver = new LogisticNewton(priors.length);
  const precisions = priors.map(({ sd }, i) => (i === 0 ? sd ** -2 : 1));
  const units = priors.map(({ sd }, i) => (i === 0 ? 1 : sd));
  const centre = priors.map(({ mean }, i) => mean / units[i]);
  const coefficients = Float64Array.from(centre);
  const features = new Float64Array(priors.length).fill(1);
  for (let turn = 0; turn < 20; turn++) {
    solver.start(coefficients, precisions, centre);
    for (let row = 0; row < stances.length; row++) {
      for (let i = 1; i < features.length; i++) features[i] = scores[i - 1][row] * units[i];
      const p = sigmoid(dot(coefficients, features));
      solver.observe(features, 0, weight * ((stances[row] > 0 ? 1 : 0) - p), weight * p * (1 - p));
    }
    solver.step();
  }
  return units.map((unit, i) => coefficients[i] * unit);
}

export function calibrate(calibration: Calibration, ...scores: number[]): number {
  return sigmoid(scores.reduce((logit, score, i) => logit + calibration[i + 1] * score, calibration[0]));
}

/** Votes on one statement err together, so however many there are, they count as this many at most. */
const VOTES_PER_STATEMENT = 5;

/** The weight of a vote at which the votes count as `VOTES_PER_STATEMENT` for each effective statement. */
export function voteWeight(statement: Int32Array, statements: number): number {
  const counts = new Float64Array(statements);
  for (const index of statement) counts[index]++;
  return Math.min(1, (VOTES_PER_STATEMENT * statement.length) / dot(counts, counts));
}
