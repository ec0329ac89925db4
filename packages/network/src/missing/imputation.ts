import type { Moments, Random } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { fitIncomplete, independentModel } from './em.js';
import { arrangeGaps, type Expectation, expectMoments, type Normal } from './expectation.js';

/** The normal model of all items at all waves side by side. Its covariances across waves carry the person effect. */
export interface GapModel extends Normal {
  /** How many people's worth of weight pulls it towards a person effect plus equal waves. */
  priorWeight: number;
}

/** Averages over all orders of the waves, which leaves a person effect plus the same covariance at each wave. */
function personEffectModel(covariance: Float64Array, waves: number, size: number): Float64Array {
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
    return personEffectModel(covariance, waves, size).map((target, i) => share * target + (1 - share) * covariance[i]);
  };
}

/** Answers with each gap at its expected value, and what that hides of their covariance. */
export interface Completed extends Answers {
  gaps?: { model: GapModel; expected: Expectation };
}

/**
 * Fits the model of the gaps and fills them. A panel's model has (items x waves)^2 / 2 covariances, so it gets a prior of
 * width^2 / n people, where n is the fewest answers to any item: slight in a large study, and decisive where n nears
 * the width and plain maximum likelihood breaks down.
 */
export function completeAnswers(answers: Answers, fewestAnswers: number): Completed {
  if (!answers.values.some(Number.isNaN)) return answers;
  const width = answers.waves * answers.size;
  const priorWeight = answers.waves > 1 ? width ** 2 / fewestAnswers : 0;
  const data = arrangeGaps(answers.values, width);
  const model = { ...fitIncomplete(data, independentModel(data), shrinker(answers, priorWeight), 1e-6), priorWeight };
  const values = answers.values.slice();
  return { ...answers, values, gaps: { model, expected: expectMoments(data, model, values) } };
}

/** Fills the gaps with draws from the model. */
export function impute(answers: Answers, model: Normal, random: Random): Answers {
  const values = answers.values.slice();
  expectMoments(arrangeGaps(answers.values, model.mean.length), model, values, random);
  return { ...answers, values };
}

/** The model of a resample. Imputing from it carries the model's own uncertainty, as multiple imputation must. */
export function refitGapModel(answers: Answers, model: GapModel, weights: ArrayLike<number>): Normal {
  const data = arrangeGaps(answers.values, model.mean.length, weights);
  return fitIncomplete(data, model, shrinker(answers, model.priorWeight), 0.05 / Math.sqrt(answers.people));
}
