import { columnMoments, type Random, shuffle } from '@beliefspace/stats';
import type { Answers } from '../analysis/answers.js';
import { type CouplingEstimate, drawErrors, isKnown, standardErrorOfZ } from '../couplings/estimate.js';
import { impute } from '../missing/fill.js';
import { type GapModel, refitGapModel } from '../missing/imputation.js';
import { attempt } from '../model/failure.js';
import { fitGlasso } from '../model/glasso.js';
import { pairValues } from '../model/graph.js';
import { criticalValue } from '../model/search.js';

/** Where resampled networks come from: the estimate's own errors, or refits of EBICglasso. */
export type NetworkSource =
  | { kind: 'errors'; estimate: CouplingEstimate; alpha: number }
  | { kind: 'glasso'; answers: Answers; gapModel?: GapModel };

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

/** Gaps are imputed once for all draws, from a model fitted to a resample of its own. */
function glassoSampler(answers: Answers, gapModel: GapModel | undefined, random: Random): NetworkSampler {
  const { people, size } = answers;
  const whole = gapModel
    ? attempt(() => impute(answers, refitGapModel(answers, gapModel, drawWeights(people, random)), random))
    : answers;
  const fit = (weights: Int32Array): Float64Array | null =>
    whole && attempt(() => pairValues(fitGlasso(columnMoments(whole.values, size, weights)).couplings, size));
  return {
    resample: () => fit(drawWeights(people, random)),
    subsample: (dropped) => fit(shuffle(new Int32Array(people).fill(1, Math.round(dropped * people)), random)),
  };
}

/** A sampler for at most `count` resamples and as many subsamples. */
export function sampleNetworks(source: NetworkSource, count: number, random: Random): NetworkSampler {
  return source.kind === 'errors'
    ? errorSampler(source.estimate, source.alpha, count, random)
    : glassoSampler(source.answers, source.gapModel, random);
}
