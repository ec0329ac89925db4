import { InputError, type Panel } from '@beliefspace/core';
import type { Moments } from '@beliefspace/stats';
import { fitGlasso, type GlassoFit, type GlassoOptions } from '../model/glasso.js';
import { fitSpecifications, type ModelSearch } from '../model/specifications.js';
import { explainFailure, namesOf } from './diagnose.js';
import { waveMoments } from './estimate.js';
import { settingsOf } from './options.js';
import { chooseSample } from './sample.js';

/** Runs a fit on the moments of each wave's residuals, which are given or are those of a panel. */
function withMoments<Result>(data: Panel | readonly Moments[], fit: (waves: readonly Moments[]) => Result): Result {
  if ('table' in data)
    return explainFailure(namesOf(data), () =>
      fit(waveMoments(chooseSample(data, 'fiml').answers, namesOf(data)).moments),
    );
  const size = data[0]?.mean?.length;
  const isSound = ({ count, mean, covariance }: Moments): boolean =>
    count > 0 && mean?.length === size && covariance?.length === size * size && covariance.every(Number.isFinite);
  if (!(size > 1 && data.every(isSound)))
    throw new InputError('Give a panel, or for each wave the count, means and covariance of the same items.');
  return explainFailure({ items: Array.from({ length: size }, (_, i) => `item ${i + 1}`), waves: [] }, () => fit(data));
}

/** The paper's eight specifications, pruned and stepped up at level `alpha`. Default: 0.01. */
export function searchModels(data: Panel | readonly Moments[], alpha?: number): ModelSearch {
  return withMoments(data, (waves) => fitSpecifications(waves, settingsOf({ alpha }).alpha));
}

/** The graphical lasso of one wave at the least extended BIC, as qgraph's `EBICglasso`. */
export function ebicGlasso(data: Panel | Moments, options?: GlassoOptions): GlassoFit {
  return withMoments('table' in data ? data : [data], (waves) => {
    if (waves.length > 1) throw new InputError(`EBICglasso takes one wave, and this panel has ${waves.length}.`);
    return fitGlasso(waves[0], options);
  });
}
