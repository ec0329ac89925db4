import type { JobOptions } from '@beliefspace/core';
import { type Moments, mean } from '@beliefspace/stats';
import { arrangeGaps } from '../missing/arrange.js';
import { fitIncomplete, independentModel } from '../missing/em.js';
import { expectMoments } from '../missing/expectation.js';
import { type Completed, estimateTolerance } from '../missing/imputation.js';
import { approximatePairSizes } from '../missing/pair-sizes.js';
import { type Fit, fitWaves } from '../model/fit.js';
import { fitGlasso, type GlassoFit } from '../model/glasso.js';
import { completeGraph, pairValues } from '../model/graph.js';
import { standardErrors } from '../model/information.js';
import { criticalValue, significantEdges } from '../model/search.js';
import { describeModel, type ModelSearch } from '../model/specifications.js';
import { type Answers, effectiveSize, pairCounts } from './answers.js';

/** Sigma = Delta (I - Omega)^-1 Delta. */
function impliedCovariance({ implied, scalings: [delta], size }: Fit): Float64Array {
  return implied.map((value, at) => value * delta[Math.floor(at / size)] * delta[at % size]);
}

interface SurveyFit extends ModelSearch {
  glasso: GlassoFit;
}

/** The dense model, the pruned model and EBICglasso for one wave, by full-information maximum likelihood. */
export function fitSurvey(
  answers: Answers,
  completed: Completed,
  moments: Moments,
  alpha: number,
  job?: JobOptions,
): SurveyFit {
  const { size, weights } = answers;
  const people = effectiveSize(answers);
  const data = arrangeGaps(answers.values, size, weights);
  const together = pairCounts(answers);
  const inflation = approximatePairSizes(answers, completed).map((count) => Math.sqrt(people / count));
  const dense = fitWaves({ waves: [moments] }, completeGraph(size));
  const graph = significantEdges(
    dense,
    criticalValue(alpha),
    standardErrors(dense).map((error, at) => error * inflation[at]),
  );
  let sparse = fitWaves(dense, graph, dense);
  if (completed.gaps) {
    const refit = (expected: Moments): Float64Array => {
      sparse = fitWaves({ waves: [expected] }, graph, sparse);
      return impliedCovariance(sparse);
    };
    const start = { mean: completed.gaps.model.mean, covariance: impliedCovariance(sparse) };
    const { logLikelihood } = expectMoments(data, fitIncomplete(data, start, refit, estimateTolerance(answers), job));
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
    glasso: fitGlasso({ ...moments, count: mean(pairValues(together, size)) }),
  };
}
