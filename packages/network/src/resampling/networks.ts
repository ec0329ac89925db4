import { columnMoments, type Moments, mean, type Random, shuffle } from '@beliefspace/stats';
import { type Answers, pairCounts, weightsOf } from '../analysis/answers.js';
import { CORRELATORS, LEAST_EIGENVALUE } from '../correlations/estimate.js';
import { shrinkage, shrunk } from '../correlations/shrink.js';
import { type CouplingEstimate, drawErrors, isKnown, linkOf, standardErrorOfZ } from '../couplings/estimate.js';
import { quadraticLasso } from '../ising/lasso.js';
import type { Quadratic } from '../ising/least-angle.js';
import { impute } from '../missing/fill.js';
import { type GapModel, refitGapModel } from '../missing/imputation.js';
import { attempt } from '../model/failure.js';
import { fitGlasso } from '../model/glasso.js';
import { pairMatrix, pairValues } from '../model/graph.js';
import { criticalValue } from '../model/search.js';
import type { Settings } from '../result/analysis.js';

/** Where resampled networks come from: the estimate's own errors, pruned by tests or by the Ising lasso, or refits of EBICglasso. */
export type NetworkSource =
  | { kind: 'errors'; estimate: CouplingEstimate; alpha: number }
  | { kind: 'ising'; estimate: CouplingEstimate; quadratics: Quadratic[] }
  | GlassoSource;

type GlassoSource = { kind: 'glasso'; answers: Answers; correlation: Settings['correlation']; gapModel?: GapModel };

/** Draws the couplings that are kept, in the order of `allPairs`. Null is a fit that failed. */
interface NetworkSampler {
  resample(): Float64Array | null;
  /** After dropping this share of the people. */
  subsample(dropped: number): Float64Array | null;
}

/** How often each person is drawn into a resample. */
export function drawWeights(people: number, random: Random): Int32Array {
  const weights = new Int32Array(people);
  for (let i = 0; i < people; i++) weights[random.integer(people)]++;
  return weights;
}

/** A subsample's estimate strays from the whole sample's by as much as its variance is the larger. */
function errorSampler(estimate: CouplingEstimate, alpha: number, count: number, random: Random): NetworkSampler {
  const { size, degreesOfFreedom } = estimate;
  const centres = estimate.couplings.map(Math.atanh);
  const critical = criticalValue(alpha);
  const whole = degreesOfFreedom.map(standardErrorOfZ);
  const draws = drawErrors(estimate, count, random);
  const prune = (errors: Float64Array, dropped: number): Float64Array => {
    const kept = new Float64Array(errors.length);
    for (let k = 0; k < kept.length; k++) {
      const left = degreesOfFreedom[k] - dropped * (degreesOfFreedom[k] + size);
      const error = standardErrorOfZ(left);
      const z = centres[k] + errors[k] * (dropped ? Math.sqrt((error / whole[k]) ** 2 - 1) : 1);
      if (isKnown(left) && Math.abs(z) >= critical * error) kept[k] = Math.tanh(z);
    }
    return kept;
  };
  let [resamples, subsamples] = [0, 0];
  return { resample: () => prune(draws[resamples++], 0), subsample: (dropped) => prune(draws[subsamples++], dropped) };
}

function isingSampler(
  estimate: CouplingEstimate,
  quadratics: Quadratic[],
  count: number,
  random: Random,
): NetworkSampler {
  const { size, couplings } = estimate;
  const { fromZ } = linkOf(estimate);
  const draws = drawErrors(estimate, count, random);
  const prune = (errors: Float64Array, scale: number, share: number): Float64Array => {
    const drawn = couplings.map((coupling, k) => coupling + scale * fromZ(errors[k]));
    return pairValues(quadraticLasso(quadratics, pairMatrix(drawn, size), share), size);
  };
  let [resamples, subsamples] = [0, 0];
  return {
    resample: () => prune(draws[resamples++], 1, 1),
    subsample: (dropped) => prune(draws[subsamples++], Math.sqrt(dropped / (1 - dropped)), 1 - dropped),
  };
}

/** Under Pearson's correlations, gaps are imputed once for all draws, from a model fitted to a resample of its own. */
function glassoSampler({ answers, correlation, gapModel }: GlassoSource, random: Random): NetworkSampler {
  const { people, size } = answers;
  const weighted = (counts: Int32Array): Float64Array =>
    weightsOf(answers).map((weight, person) => weight * counts[person]);
  const correlate = correlation !== 'pearson' && CORRELATORS[correlation](answers.values, size);
  const whole =
    gapModel && !correlate
      ? attempt(() => impute(answers, refitGapModel(answers, gapModel, weighted(drawWeights(people, random))), random))
      : answers;
  const momentsOf = ({ values }: Answers, weights: Float64Array): Moments => {
    if (!correlate) return columnMoments(values, size, weights);
    const correlations = correlate(weights).map((value) => value || 0);
    const covariance = shrunk(correlations, size, shrinkage(correlations, size, LEAST_EIGENVALUE));
    return {
      covariance,
      mean: new Float64Array(size),
      count: mean(pairValues(pairCounts({ ...answers, weights }), size)),
    };
  };
  const fit = (counts: Int32Array): Float64Array | null =>
    whole && attempt(() => pairValues(fitGlasso(momentsOf(whole, weighted(counts))).couplings, size));
  return {
    resample: () => fit(drawWeights(people, random)),
    subsample: (dropped) => fit(shuffle(new Int32Array(people).fill(1, Math.round(dropped * people)), random)),
  };
}

/** A sampler for at most `count` resamples and as many subsamples. */
export function sampleNetworks(source: NetworkSource, count: number, random: Random): NetworkSampler {
  if (source.kind === 'glasso') return glassoSampler(source, random);
  return source.kind === 'ising'
    ? isingSampler(source.estimate, source.quadratics, count, random)
    : errorSampler(source.estimate, source.alpha, count, random);
}
