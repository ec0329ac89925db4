import type { JobOptions } from '@beliefspace/core';
import { choleskyInverse, mean, toRows } from '@beliefspace/stats';
import { type Answers, effectiveSize } from '../analysis/answers.js';
import { type CouplingEstimate, columnSquares, corrected, waldTest } from '../couplings/estimate.js';
import { attempt, factorise } from '../model/failure.js';
import { pairMatrix, partialCorrelations } from '../model/graph.js';
import type { Lagged, LaggedMatrices } from '../result/lagged.js';
import type { ItemMatrix } from '../result/model.js';
import { laggedErrors } from './errors.js';
import { fitLagged, type LaggedFit } from './fit.js';
import { partsOf } from './model.js';
import { betweenPeople, invert, withinWave } from './networks.js';

const partialRows = (covariance: Float64Array, size: number): ItemMatrix =>
  toRows(partialCorrelations(choleskyInverse(factorise(covariance, size), size), size), size);

function matricesOf({ point, answers, value }: LaggedFit): Omit<LaggedMatrices, 'between'> {
  const { size } = answers;
  const { beta, innovation, between } = partsOf(point, answers);
  return {
    beta: toRows(beta, size),
    contemporaneous: partialRows(innovation, size),
    betweenCovariance: toRows(between, size),
    logLikelihood: -value / 2,
  };
}

/** Puts in the matrices of the stationary model, as psychonetrics gives them, unless that model cannot be fitted. */
export function asPublished(lagged: Lagged, answers: Answers, job: JobOptions): Lagged {
  const fit = attempt(() => fitLagged(answers, { ...job, stationary: true }));
  if (!fit) return lagged;
  const between =
    lagged.betweenPartial && attempt(() => partialRows(partsOf(fit.point, answers).between, answers.size));
  return { ...lagged, ...matricesOf(fit), between: between || lagged.between, stationary: true };
}

/** Fits the lagged model, and tests its lags and its two networks. The temperature is that of the last wave. */
export function estimateLagged(
  answers: Answers,
  job: JobOptions,
): { estimate: CouplingEstimate; temperature: number; lagged: Lagged } {
  const [size, people] = [answers.size, effectiveSize(answers)];
  const fit = fitLagged(answers, job);
  const parts = partsOf(fit.point, answers);
  const errorsAt = laggedErrors(fit, job);
  const [area, triangle] = [size * size, (size * (size + 1)) / 2];
  // As in a regression on the other items at this wave and the last, fitting uses up a share of the people.
  const kept = 1 - (2 * size) / people;
  const innovation = invert({ size, matrix: parts.innovation, inverted: false, errors: errorsAt(area, triangle) });

  const levels = { size, matrix: parts.between, inverted: false, errors: errorsAt(area + triangle, triangle) };

  const { covariance, influence } = errorsAt(0, area);
  const robust = columnSquares(influence.values, area);
  // A lag is a ratio of estimated covariances, so its errors have heavy tails where people are few for the items.
  const df = (2 * people) / size;
  const lags = Array.from(parts.beta, (estimate, at) => ({
    from: at % size,
    to: Math.floor(at / size),
    ...waldTest(estimate, Math.sqrt(Math.max(covariance.values[at * (area + 1)], robust[at]) / kept), df),
  }));
  const between = betweenPeople(levels, kept, df);
  const lastScales = parts.logScales.subarray(-size);
  return {
    estimate: withinWave(innovation, kept),
    temperature: mean(lastScales.map((scale, i) => Math.exp(scale) / Math.sqrt(innovation.matrix[i * (size + 1)]))),
    lagged: {
      ...matricesOf(fit),
      between: toRows(
        pairMatrix(
          between.betweenEdges.map(({ estimate }) => estimate),
          size,
        ),
        size,
      ),
      ...between,
      stationary: false,
      crossLags: corrected(lags.filter(({ from, to }) => from !== to)),
      autoregressions: corrected(lags.filter(({ from, to }) => from === to)),
    },
  };
}
