import { choleskyInverse, type Moments, mean } from '@beliefspace/stats';
import { arrangeGaps } from '../missing/arrange.js';
import { fitIncomplete, independentModel } from '../missing/em.js';
import { expectMoments } from '../missing/expectation.js';
import { type Completed, estimateTolerance } from '../missing/imputation.js';
import { factorise } from '../model/failure.js';
import { type Fit, fitWaves } from '../model/fit.js';
import { fitGlasso, type GlassoFit } from '../model/glasso.js';
import { completeGraph, pairValues } from '../model/graph.js';
import { standardErrors } from '../model/information.js';
import { criticalValue, significantEdges } from '../model/search.js';
import { describeModel, type ModelSearch } from '../model/specifications.js';
import type { Answers } from './answers.js';
import { pairCounts } from './diagnose.js';

/** Sigma = Delta (I - Omega)^-1 Delta. */
function impliedCovariance({ implied, scalings: [delta], size }: Fit): Float64Array {
  return implied.map((value, at) => value * delta[Math.floor(at / size)] * delta[at % size]);
}

/**
 * By what factor gaps widen each coupling's standard error. Its sample is the people who answered both items, and each
 * item loses the share of its conditional precision that the gaps in the other items cost.
 */
function gapInflation({ gaps, size, people }: Completed, together: Float64Array): Float64Array {
  if (!gaps) return together.map(() => 1);
  const { covariance, uncertainty } = gaps.expected;
  const [whole, seen] = [covariance, covariance.map((value, at) => value - uncertainty[at])].map((matrix) =>
    choleskyInverse(factorise(matrix, size), size),
  );
  const loss = (at: number): number => (seen[at] / whole[at]) * (together[at] / people);
  return together.map((count, at) =>
    Math.sqrt((people / count) * loss(Math.floor(at / size) * (size + 1)) * loss((at % size) * (size + 1))),
  );
}

export interface SurveyFit extends ModelSearch {
  /** Of the pruned model's couplings. */
  errors: Float64Array;
  glasso: GlassoFit;
}

/** The dense model, the pruned model and EBICglasso for one wave, by full-information maximum likelihood. */
export function fitSurvey(answers: Answers, completed: Completed, moments: Moments, alpha: number): SurveyFit {
  const { size, people } = answers;
  const data = arrangeGaps(answers.values, size);
  const together = pairCounts(answers);
  const inflation = gapInflation(completed, together);
  const errorsOf = (fit: Fit): Float64Array => standardErrors(fit).map((error, at) => error * inflation[at]);
  const dense = fitWaves({ waves: [moments] }, completeGraph(size));
  const graph = significantEdges(dense, criticalValue(alpha), errorsOf(dense));
  let sparse = fitWaves(dense, graph, dense);
  if (completed.gaps) {
    const refit = (expected: Moments): Float64Array => {
      sparse = fitWaves({ waves: [expected] }, graph, sparse);
      return impliedCovariance(sparse);
    };
    const start = { mean: completed.gaps.model.mean, covariance: impliedCovariance(sparse) };
    const { logLikelihood } = expectMoments(data, fitIncomplete(data, start, refit, estimateTolerance(answers)));
    sparse.logLikelihood = logLikelihood;
    dense.logLikelihood = completed.gaps.expected.logLikelihood;
  }
  const independent = expectMoments(data, independentModel(data)).logLikelihood;
  const baselines = { size, waves: 1, count: people, saturated: dense.logLikelihood, independent };
  return {
    specifications: [
      describeModel('none', false, [dense], baselines),
      describeModel('none', true, [sparse], baselines),
    ],
    dense,
    sparse,
    errors: errorsOf(sparse),
    glasso: fitGlasso({ ...moments, count: mean(pairValues(together, size)) }),
  };
}
