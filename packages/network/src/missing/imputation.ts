import type { JobOptions } from '@beliefspace/core';
import { type Moments, sum } from '@beliefspace/stats';
import { type Answers, hasGaps } from '../analysis/answers.js';
import { arrangeGaps } from './arrange.js';
import type { Normal } from './conditional.js';
import { fitIncomplete, independentModel } from './em.js';
import { type Expectation, expectMoments } from './expectation.js';
import { impute } from './fill.js';

/** The normal model of all items at all waves side by side. Its covariances across waves carry the person effect. */
export interface GapModel extends Normal {
  /** How many people's worth of weight pulls it towards a person effect plus equal waves, or, for one wave, independence. */
  priorWeight: number;
}

/** Averages over all orders of the waves, which leaves a person effect plus the same covariance at each wave. */
export function personEffectModel(covariance: Float64Array, waves: number, size: number): Float64Array {
  const width = waves * size;
  const within = new Float64Array(size * size);
  const across = new Float64Array(size * size);
  const visit = (use: (at: number, block: Float64Array, cell: number) => void): void => {
    for (let i = 0; i < width; i++) {
      for (let wave = 0; wave < waves; wave++) {
        const block = wave === Math.floor(i / size) ? within : across;
        for (let j = 0; j < size; j++) use(i * width + wave * size + j, block, (i % size) * size + j);
      }
    }
  };
  visit((at, block, cell) => {
    block[cell] += covariance[at] / (block === within ? waves : waves * (waves - 1));
  });
  const averaged = new Float64Array(width * width);
  visit((at, block, cell) => {
    averaged[at] = block[cell];
  });
  return averaged;
}

function shrinker({ waves, size }: Answers, priorWeight: number): (expected: Moments) => Float64Array {
  return ({ covariance, count }) => {
    if (priorWeight === 0) return covariance;
    const share = priorWeight / (count + priorWeight);
    const target =
      waves > 1
        ? personEffectModel(covariance, waves, size)
        : covariance.map((value, at) => (at % (size + 1) ? 0 : value));
    return target.map((value, at) => share * value + (1 - share) * covariance[at]);
  };
}

/** An estimate's EM stops at steps of a two-hundredth of a standard error. */
export function estimateTolerance({ people }: Answers): number {
  return 5e-3 / Math.sqrt(people);
}

/** Answers with each gap at its expected value, and what that hides of their covariance. */
export interface Completed extends Answers {
  gaps?: { model: GapModel; expected: Expectation };
}

/**
 * Fits the model of the gaps and fills them. Maximum likelihood breaks down as the complete rows get as few as the
 * columns. So a panel, and a survey with under five complete rows per item, get a prior of width^2 / n people, where n is
 * the fewest answers to any item: slight in a large study, and decisive in a small one.
 */
export function completeAnswers(answers: Answers, fewestAnswers: number, job: JobOptions = {}): Completed {
  if (!hasGaps(answers)) return answers;
  const width = answers.waves * answers.size;
  const data = arrangeGaps(answers.values, width, answers.weights);
  const complete = Math.round(sum(data.fewGaps.find(({ gaps }) => gaps.length === 0)?.weights ?? []));
  const priorWeight = answers.waves > 1 || complete < 5 * width ? width ** 2 / fewestAnswers : 0;
  const model = {
    ...fitIncomplete(data, independentModel(data), shrinker(answers, priorWeight), estimateTolerance(answers), job),
    priorWeight,
  };
  return { ...impute(answers, model), gaps: { model, expected: expectMoments(data, model) } };
}

/**
 * The model of a resample. Imputing from it carries the model's own uncertainty, as multiple imputation must. With many
 * gaps EM takes small steps, and stopping it early would leave the model near its start and the intervals too narrow.
 */
export function refitGapModel(answers: Answers, model: GapModel, weights: ArrayLike<number>): Normal {
  const data = arrangeGaps(answers.values, model.mean.length, weights);
  return fitIncomplete(data, model, shrinker(answers, model.priorWeight), estimateTolerance(answers));
}
