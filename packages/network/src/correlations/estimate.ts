import type { JobOptions } from '@beliefspace/core';
import { addScaled, choleskyInverse, correlationMatrix, squareMatrices, sum } from '@beliefspace/stats';
import { type Answers, pairCounts, selectWaves, weightsOf } from '../analysis/answers.js';
import { type CouplingEstimate, columnSquares, countSets, withRobustErrors } from '../couplings/estimate.js';
import { FitFailure, factorise } from '../model/failure.js';
import { allPairs, pairValues, partialCorrelations } from '../model/graph.js';
import { latentCorrelator } from './latent.js';
import type { Correlator } from './pairwise.js';
import { rankCorrelator } from './ranks.js';
import { shrinkage, shrunk } from './shrink.js';

export const CORRELATORS = { spearman: rankCorrelator, polychoric: latentCorrelator };

/** Below this eigenvalue, a matrix of correlations is taken not to fit together. */
export const LEAST_EIGENVALUE = 1e-3;

export interface Correlated {
  estimate: CouplingEstimate;
  /** The correlations as estimated, and the factor by which they had to shrink. */
  correlations: Float64Array;
  shrinkage: number;
}

/** The correlations of the changes in the standardised ranks or latent answers, pooled over the arms and the spans. */
export function changeCorrelator(
  answers: Answers,
  kind: keyof typeof CORRELATORS,
  apart: number,
  arms: ArrayLike<number> = new Int32Array(answers.people),
): Correlator {
  const { size, waves } = answers;
  const groups = [...new Set(Array.from(arms))].map((arm) => ({
    arm,
    spans: Array.from({ length: waves - apart }, (_, wave) =>
      CORRELATORS[kind](selectWaves(answers, [wave, wave + apart]).values, 2 * size),
    ),
  }));
  return (weights) => {
    const covariance = new Float64Array(size * size);
    for (const { arm, spans } of groups) {
      const own = weights.map((weight, person) => (arms[person] === arm ? weight : 0));
      for (const correlate of spans) {
        const wide = correlate(own);
        const changes = covariance.map((_, cell) => {
          const at = cell + size * Math.floor(cell / size);
          const later = at + 2 * size * size;
          return wide[at] - wide[at + size] - wide[later] + wide[later + size];
        });
        // An arm in which some answer is constant has no correlations.
        if (changes.every(Number.isFinite)) addScaled(covariance, changes, sum(own));
      }
    }
    return correlationMatrix(covariance, size);
  };
}

/**
 * The partial correlations of any kind of correlations. Their errors come from the jackknife over sets of people, passed
 * through the inverse to first order: K moves by -K dR K. `rows` are the answers or changes that are correlated.
 */
export function estimateCorrelated(
  rows: Answers,
  correlate: Correlator,
  { onProgress, signal }: JobOptions,
): Correlated {
  const { people, size } = rows;
  const weights = weightsOf(rows);
  const correlations = correlate(weights);
  const unknown = correlations.findIndex(Number.isNaN);
  if (unknown >= 0) throw new FitFailure('dependent', unknown % size, Math.floor(unknown / size));
  const factor = shrinkage(correlations, size, LEAST_EIGENVALUE);
  const precision = choleskyInverse(factorise(shrunk(correlations, size, factor), size), size);
  const couplings = pairValues(partialCorrelations(precision, size), size);
  const [pairs, sets] = [allPairs(size), countSets(people)];
  const influence = new Float64Array(sets * pairs.length);
  for (let set = 0; set < sets; set++) {
    signal?.throwIfAborted();
    const kept = weights.slice();
    for (let person = set; person < people; person += sets) kept[person] = 0;
    const moves = correlate(kept).map((value, at) => factor * (correlations[at] - value) || 0);
    const moved = squareMatrices(size).sandwich(precision, moves);
    for (const [k, { from, to }] of pairs.entries()) {
      const [a, b, r] = [from * (size + 1), to * (size + 1), couplings[k]];
      const change =
        moved[from * size + to] / Math.sqrt(precision[a] * precision[b]) +
        (r * (moved[a] / precision[a] + moved[b] / precision[b])) / 2;
      influence[set * pairs.length + k] = change / (1 - r * r);
    }
    onProgress?.({ stage: 'Testing couplings', done: set + 1, total: sets });
  }
  const degreesOfFreedom = pairValues(pairCounts(rows), size).map((count) => count - size);
  const ratios = columnSquares(influence, pairs.length).map((variance, k) => variance * degreesOfFreedom[k]);
  const estimate = withRobustErrors({ size, couplings, degreesOfFreedom, influence }, ratios);
  return { estimate, correlations, shrinkage: factor };
}
