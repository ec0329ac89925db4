import type { JobOptions } from '@beliefspace/core';
import { choleskyInverse, dotAt, type Evaluation, minimise, squareMatrices } from '@beliefspace/stats';
import { type Answers, effectiveSize } from '../analysis/answers.js';
import { arrangeGaps, type Incomplete } from '../missing/arrange.js';
import { independentModel } from '../missing/em.js';
import { expectMoments } from '../missing/expectation.js';
import { personEffectModel } from '../missing/imputation.js';
import { convergence } from '../model/convergence.js';
import { attempt, FitFailure, factorise } from '../model/failure.js';
import { countParameters, laggedDeviance, partsOf } from './model.js';

export interface LaggedFit extends Evaluation {
  answers: Answers;
  point: Float64Array;
}

interface FitOptions extends JobOptions {
  stationary?: boolean;
}

/** Of -2 log L. The estimates are then within a hundredth of a standard error. */
const TOLERANCE = 1e-5;

/** A search that takes longer is following a ridge, along which lags and lasting levels trade places. */
const MOST_STEPS = 400;

/** The model without lags, after a few steps of EM. It gives the start, and the scales of the search's steps. */
function withoutLags(answers: Answers, data: Incomplete) {
  const { size, waves } = answers;
  let normal = independentModel(data);
  for (let round = 0; round < 6; round++) {
    const { mean, covariance } = expectMoments(data, normal);
    normal = { mean, covariance: personEffectModel(covariance, waves, size) };
  }
  const block = (wave: number): Float64Array =>
    new Float64Array(size * size).map(
      (_, at) => normal.covariance[Math.floor(at / size) * waves * size + wave * size + (at % size)],
    );
  const between = block(1);
  const within = block(0).map((total, at) => total - between[at]);
  return { ...normal, between, within, levels: between.map((value, at) => value + within[at] / waves) };
}

/**
 * Full-information maximum likelihood. `stationary` is the model of psychonetrics's `panelgvar`: one mean and temperature
 * for all waves, and `between` = L L'. Otherwise `between` is free, since tests fail at the edge of the parameters' range.
 */
export function fitLagged(answers: Answers, { stationary = false, ...job }: FitOptions = {}): LaggedFit {
  const { size, waves } = answers;
  const people = effectiveSize(answers);
  const width = waves * size;
  const { times, timesTransposed, sandwich } = squareMatrices(size);
  const data = arrangeGaps(answers.values, width, answers.weights);
  const { mean, covariance, between, within, levels } = withoutLags(answers, data);
  const withinInverse = choleskyInverse(factorise(within, size), size);
  const poolMeans = (means: Float64Array): void => {
    for (let a = size; a < width; a++) means[a % size] += means[a];
    for (let a = width - 1; a >= 0; a--) means[a] = means[a % size] / waves;
  };
  const start = new Float64Array(countParameters(answers));
  const parts = partsOf(start, answers);
  parts.innovation.set(within);
  parts.mean.set(mean);
  parts.between.set(
    stationary ? factorise(levels, size).map((value, at) => (at % size > at / size ? 0 : value)) : between,
  );
  if (stationary) poolMeans(parts.mean);

  const natural = (point: Float64Array): Float64Array => {
    if (!stationary) return point;
    const squared = point.slice();
    const root = partsOf(squared, answers).between;
    root.set(timesTransposed(root, root));
    return squared;
  };
  const evaluate = (point: Float64Array): Evaluation => {
    const evaluation = laggedDeviance(natural(point), answers, data);
    const slope = partsOf(evaluation.gradient, answers).between;
    if (stationary) slope.set(times(slope, partsOf(point, answers).between).map((value) => 2 * value));
    return evaluation;
  };
  // Each part's inverse information without lags, as if the other parts were known.
  const precondition = (gradient: Float64Array): Float64Array => {
    const slopes = partsOf(
      gradient.map((value) => value / people),
      answers,
    );
    const step = new Float64Array(gradient.length);
    const steps = partsOf(step, answers);
    steps.beta.set(times(times(within, slopes.beta), withinInverse).map((value) => value / (waves - 2)));
    steps.innovation.set(sandwich(within, slopes.innovation).map((value) => value / (waves - 1)));
    steps.between.set(stationary ? times(levels, slopes.between) : sandwich(levels, slopes.between));
    if (stationary) poolMeans(slopes.mean);
    else steps.logScales.set(slopes.logScales.map((value) => value / 2));
    steps.mean.set(mean.map((_, a) => dotAt(covariance, a * width, slopes.mean, 0, width) / 2));
    return step;
  };
  const found = minimise((point) => attempt(() => evaluate(point)), start, {
    precondition,
    tolerance: TOLERANCE,
    iterations: MOST_STEPS,
    onStep: convergence('Estimating lags', TOLERANCE, job),
  });
  if (!found) throw new FitFailure('no convergence', 0);
  return { ...found, point: natural(found.point), answers };
}
