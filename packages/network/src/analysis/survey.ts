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
import { describeModel, type SharedFits } from '../model/specifications.js';
import type { Specification } from '../result/model.js';
import { type Answers, effectiveSize, pairCounts } from './answers.js';

/** Sigma = Delta (I - Omega)^-1 Delta. */
function impliedCovariance({ implied, scalings: [delta], size }: Fit): Float64Array {
  return implied.map((value, at) => value * delta[Math.floor(at / size)] * delta[at % size]);
}

/** The dense model, the pruned model and EBICglasso for one wave, on its expected moments. */
export function fitSurvey(
  answers: Answers,
  completed: Completed,
  moments: Moments,
  alpha: number,
): SharedFits & { glasso: GlassoFit } {
  const { size } = answers;
  const people = effectiveSize(answers);
  const inflation = approximatePairSizes(answers, completed).map((count) => Math.sqrt(people / count));
  const dense = fitWaves({ waves: [moments] }, completeGraph(size));
  const graph = significantEdges(
    dense,
    criticalValue(alpha),
    standardErrors(dense).map((error, at) => error * inflation[at]),
  );
  const glasso = fitGlasso({ ...moments, count: mean(pairValues(pairCounts(answers), size)) });
  return { dense, sparse: fitWaves(dense, graph, dense), glasso };
}

/** Those two models by full-information maximum likelihood. */
export function specifySurvey(
  answers: Answers,
  { dense: given, sparse: start, gaps }: SharedFits & Pick<Completed, 'gaps'>,
  job?: JobOptions,
): Specification[] {
  const { size, weights } = answers;
  const data = arrangeGaps(answers.values, size, weights);
  const dense = { ...given, logLikelihood: (gaps?.expected ?? given).logLikelihood };
  let sparse = start;
  if (gaps) {
    const refit = (expected: Moments): Float64Array => {
      sparse = fitWaves({ waves: [expected] }, sparse.graph, sparse);
      return impliedCovariance(sparse);
    };
    const first = { mean: gaps.model.mean, covariance: impliedCovariance(sparse) };
    const { logLikelihood } = expectMoments(data, fitIncomplete(data, first, refit, estimateTolerance(answers), job));
    sparse.logLikelihood = logLikelihood;
  }
  const independent = expectMoments(data, independentModel(data)).logLikelihood;
  const baselines = { size, waves: 1, count: effectiveSize(answers), saturated: dense.logLikelihood, independent };
  return [describeModel('none', false, [dense], baselines), describeModel('none', true, [sparse], baselines)];
}
