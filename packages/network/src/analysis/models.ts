import { InputError, type Panel, quote } from '@beliefspace/core';
import { type Moments, toRows } from '@beliefspace/stats';
import { CORRELATORS } from '../correlations/estimate.js';
import { tableOf } from '../ising/estimate.js';
import { completeLasso, joinSlopes } from '../ising/lasso.js';
import { sharesOf } from '../ising/nodewise.js';
import { fitGlasso, type GlassoFit, type GlassoOptions } from '../model/glasso.js';
import { fitRivals, fitShared, listSpecifications, type ModelSearch } from '../model/specifications.js';
import type { ItemMatrix } from '../result/model.js';
import type { Ising } from '../result/survey.js';
import { type Answers, weightsOf } from './answers.js';
import { explainFailure, namesOf } from './diagnose.js';
import { waveMoments } from './estimate.js';
import { chooseModel } from './model.js';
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

/** The paper's eight specifications, pruned and stepped up at this level. Default: 0.01. */
export function searchModels(data: Panel | readonly Moments[], level?: number): ModelSearch {
  const { alpha } = settingsOf({ alpha: level });
  return withMoments(data, (waves) => {
    const shared = fitShared(waves, alpha);
    return { ...shared, specifications: listSpecifications(shared, fitRivals(waves, alpha)) };
  });
}

/** The graphical lasso of one wave at the least extended BIC, as qgraph's `EBICglasso`. */
export function ebicGlasso(data: Panel | Moments, options?: GlassoOptions): GlassoFit {
  return withMoments('table' in data ? data : [data], (waves) => {
    if (waves.length > 1) throw new InputError(`EBICglasso takes one wave, and this panel has ${waves.length}.`);
    return fitGlasso(waves[0], options);
  });
}

function oneWave(panel: Panel, missing: 'fiml' | 'listwise'): Answers {
  if (panel.waves.length > 1) throw new InputError(`This takes one wave, and the panel has ${panel.waves.length}.`);
  return chooseSample(panel, missing).answers;
}

/** The Ising lasso alone, as IsingFit: of one wave of yes/no items, and of the people who answered them all. */
export function isingFit(panel: Panel): Pick<Ising, 'weights' | 'thresholds'> {
  const answers = oneWave(panel, 'listwise');
  chooseModel(answers, panel.items, { model: 'ising' }, () => {});
  const table = tableOf(answers);
  const constant = sharesOf(table).findIndex((share) => share === 0 || share === 1);
  if (constant >= 0)
    throw new InputError(`Everybody gave the same answer to ${quote(panel.items[constant].name)}. Leave it out.`);
  const [slopes, { size }] = [completeLasso(table), table];
  return {
    weights: toRows(joinSlopes(slopes, size), size),
    thresholds: toRows(slopes, size).map((row, item) => row[item]),
  };
}

/** One wave's polychoric or Spearman's correlations, pair by pair. A pair in which an item is constant has NaN. */
export function correlations(panel: Panel, kind: keyof typeof CORRELATORS = 'polychoric'): ItemMatrix {
  if (!Object.hasOwn(CORRELATORS, kind)) throw new InputError(`The kind is "${kind}". Give polychoric or spearman.`);
  const answers = oneWave(panel, 'fiml');
  return toRows(CORRELATORS[kind](answers.values, answers.size)(weightsOf(answers)), answers.size);
}
