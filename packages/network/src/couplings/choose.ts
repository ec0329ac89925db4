import type { JobOptions } from '@beliefspace/core';
import { sum } from '@beliefspace/stats';
import { type Answers, centreAnswers, countAnswered, givenAnswers } from '../analysis/answers.js';
import { CORRELATORS, type Correlated, changeCorrelator, estimateCorrelated } from '../correlations/estimate.js';
import { estimateIsing, type IsingFit } from '../ising/estimate.js';
import { estimateLagged } from '../lagged/estimate.js';
import { type Completed, completeAnswers } from '../missing/imputation.js';
import { attempt, FitFailure } from '../model/failure.js';
import type { Settings } from '../result/analysis.js';
import type { Lagged } from '../result/lagged.js';
import type { Network } from '../result/model.js';
import type { CouplingEstimate } from './estimate.js';
import { estimatePartial } from './partial.js';

/** The lagged model has about 2 items^2 parameters, and inverting their information takes the cube of that. */
const LAGGED = { mostItems: 40, mostColumns: 240, peoplePerItem: 10 };

export interface Chosen {
  method: Extract<Network['method'], 'pruned' | 'changes' | 'lagged' | 'ising'>;
  estimate: CouplingEstimate;
  /** Absent where the couplings are not those of the answers as numbers. */
  temperature?: number;
  /** Under Spearman's or polychoric correlations. */
  correlated?: Omit<Correlated, 'estimate'>;
  /** Under the Ising model, fits its lasso. */
  select?: () => IsingFit;
  /** Whether only a pair's neighbours are held constant. */
  neighbours?: boolean;
  lagged?: Lagged;
  /** Why a panel has no lagged model. */
  withoutLags?: string;
  /** How many waves apart the two ends of a change lie. */
  wavesApart?: number;
}

export interface ChooseOptions extends JobOptions, Partial<Pick<Settings, 'model' | 'correlation' | 'seed'>> {
  /** Each person's arm, numbered from 0. Arms are centred, since a message that shifts one would couple all items. */
  arms?: ArrayLike<number>;
  /** Whether to try the lagged model. Default: true. */
  lags?: boolean;
  /** One wave's answers with their gaps filled, where those are at hand. */
  completed?: Completed;
}

/** Each person's changes between all waves that lie so far apart. */
function changesOver(answers: Answers, apart: number): Answers {
  const { people, size, values, weights } = answers;
  const waves = answers.waves - apart;
  const changes = new Float64Array(people * waves * size);
  for (let person = 0, to = 0; person < people; person++) {
    for (let a = 0, at = person * answers.waves * size; a < waves * size; a++, at++)
      changes[to++] = values[at + apart * size] - values[at];
  }
  return { people, waves, size, values: changes, weights };
}

/**
 * Changes across half the study, where what one wave passes on has faded most and no answer counts twice. They are taken
 * over a shorter span where most people have left by then.
 */
function chooseChanges(answers: Answers): { changes: Answers; wavesApart: number } {
  const perWave = (changes: Answers): number => countAnswered(changes.values) / changes.waves;
  const enough = perWave(changesOver(answers, 1)) / 2;
  for (let wavesApart = Math.ceil(answers.waves / 2); ; wavesApart--) {
    const changes = changesOver(answers, wavesApart);
    if (perWave(changes) >= enough) return { changes, wavesApart };
  }
}

/** The partial correlations of all the rows that hold something, of whichever wave. */
function poolRows(
  { people, waves, size, values, weights }: Answers,
  means: number,
  { completed: given, ...job }: ChooseOptions,
) {
  const owners: number[] = [];
  const rows = new Float64Array(values.length);
  for (let row = 0; row < people * waves; row++) {
    const own = values.subarray(row * size, (row + 1) * size);
    if (given || countAnswered(own) > 0) rows.set(own, (owners.push(Math.floor(row / waves)) - 1) * size);
  }
  const table = {
    people: owners.length,
    waves: 1,
    size,
    values: rows.subarray(0, owners.length * size),
    weights: weights && Float64Array.from(owners, (person) => weights[person]),
  };
  const columns = givenAnswers(table, 0);
  const still = columns.findIndex((column) => column.every((value) => Math.abs(value - column[0]) < 1e-9));
  if (still >= 0) throw new FitFailure('dependent', still);
  const completed = given ?? completeAnswers(table, Math.min(...columns.map(({ length }) => length)), job);
  return estimatePartial({ table, completed, owners, people, means });
}

/** Why the lagged model cannot be tried, if it cannot. */
function laggedObstacle(answers: Answers): string | undefined {
  const { waves, size } = answers;
  if (waves < 3) return 'It takes three waves to tell lags from lasting differences between people.';
  if (size > LAGGED.mostItems || waves * size > LAGGED.mostColumns)
    return `They are fitted for at most ${LAGGED.mostItems} items, and ${LAGGED.mostColumns} items times waves.`;
  const byWave = Array.from({ length: waves }, (_, wave) =>
    sum(givenAnswers(answers, wave).map(({ length }) => length)),
  );
  const people = Math.round(byWave.sort((a, b) => b - a)[2] / size);
  if (people < LAGGED.peoplePerItem * size)
    return `They take ${LAGGED.peoplePerItem * size} answers to each of ${size} items at three waves, and there are ${people}.`;
}

/** The partial correlations of ranks or latent answers: those of one wave, or of people's changes in them. */
function estimateOrdinal(answers: Answers, kind: keyof typeof CORRELATORS, options: ChooseOptions): Chosen {
  if (answers.waves === 1) {
    const { estimate, ...correlated } = estimateCorrelated(
      answers,
      CORRELATORS[kind](answers.values, answers.size),
      options,
    );
    return { method: 'pruned', estimate, correlated };
  }
  const { changes, wavesApart } = chooseChanges(answers);
  const { estimate, ...correlated } = estimateCorrelated(
    changes,
    changeCorrelator(answers, kind, wavesApart, options.arms),
    options,
  );
  return { method: 'changes', estimate, correlated, wavesApart, withoutLags: 'They take Pearson correlations.' };
}

/** The couplings by the fullest model that the data can bear: lagged, else of people's changes, else of one wave. */
export function estimateCouplings(answers: Answers, options: ChooseOptions = {}): Chosen {
  const { arms, lags = true, model, correlation = 'pearson', seed = 1 } = options;
  if (model === 'ising') {
    const withoutLags = answers.waves > 1 ? 'They take the Gaussian model.' : undefined;
    return { method: 'ising', ...estimateIsing(answers, seed, options), withoutLags };
  }
  if (correlation !== 'pearson') return estimateOrdinal(answers, correlation, options);
  if (answers.waves === 1) return { method: 'pruned', ...poolRows(answers, 1, options) };
  const obstacle = laggedObstacle(answers);
  const fitted = lags && !obstacle && attempt(() => estimateLagged(centreAnswers(answers, arms), options));
  if (fitted) return { method: 'lagged', ...fitted };
  const { changes, wavesApart } = chooseChanges(answers);
  const means = changes.waves * new Set(Array.from(arms ?? [0])).size;
  const { temperature, ...pooled } = poolRows(centreAnswers(changes, arms), means, {
    ...options,
    completed: undefined,
  });
  return {
    method: 'changes',
    ...pooled,
    temperature: temperature / Math.SQRT2,
    wavesApart,
    withoutLags: obstacle ?? 'These answers do not tell lags from lasting differences between people.',
  };
}
