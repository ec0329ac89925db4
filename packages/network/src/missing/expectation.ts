import type { Moments } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { arrangeGaps, type Incomplete } from './arrange.js';
import { sumByAnswers } from './by-answers.js';
import { sumByGaps } from './by-gaps.js';
import { type Factored, factorModel, type Normal } from './conditional.js';

export interface Expectation extends Moments {
  /** The part of `covariance` that is the gaps' spread around their expected values. */
  uncertainty: Float64Array;
  /** Of the observed values, under the model. */
  logLikelihood: number;
}

/** The expected moments of the whole table under a normal model. */
export function expectMoments(data: Incomplete, normal: Normal | Factored): Expectation {
  const { size } = data;
  const model = factorModel(normal);
  const [a, b] = [sumByGaps(data, model), sumByAnswers(data, model)];
  const count = a.count + b.count;
  const shift = a.total.map((total, i) => (total + b.total[i]) / count);
  const [covariance, uncertainty] = [0, 1].map(() => new Float64Array(size * size));
  let deviance = a.logDeterminants + b.logDeterminants;
  for (let i = 0; i < size; i++) {
    for (let j = 0, at = i * size; j < size; j++, at++) {
      const products = a.products[at] + b.products[at];
      deviance += model.precision[at] * products;
      uncertainty[at] = (a.uncertainty[at] + b.uncertainty[at]) / count;
      covariance[at] = products / count - shift[i] * shift[j] + uncertainty[at];
    }
  }
  const mean = model.mean.map((value, i) => value + shift[i]);
  return { count, mean, covariance, uncertainty, logLikelihood: -deviance / 2 };
}

/** The covariance of the gaps given the answers, as a mean over these people. */
export const gapUncertainty = ({ values }: Answers, model: Factored): Float64Array =>
  expectMoments(arrangeGaps(values, model.size), model).uncertainty;
