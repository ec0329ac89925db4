import { InputError, type Votes } from '@beliefspace/core';
import { calibrationError, mean, standardDeviation } from '@beliefspace/stats';
import type { Evaluation, FoldSummary, HeldOutPredictions } from './evaluation.js';
import type { Scores } from './scores.js';
import { judgeText } from './verdict.js';

/** One fold's figures by method. It survives `structuredClone` and `v8.serialize`. */
export interface FoldResult {
  triplets: Record<string, Scores>;
  stances: Record<string, Scores>;
  predictions: HeldOutPredictions;
  /** The probabilities that each baseline without text gives those votes. */
  withoutText: Record<string, Float64Array>;
}

function summarise(values: number[]): FoldSummary | null {
  const defined = values.filter(Number.isFinite);
  if (defined.length === 0) return null;
  return { mean: mean(defined), sd: defined.length > 1 ? standardDeviation(defined) : null };
}

function tableOf<Column extends string>(
  folds: Record<string, Scores>[],
  columns: Column[],
): ({ method: string } & Record<Column, FoldSummary | null>)[] {
  return Object.keys(folds[0]).map((method) => {
    const cells = columns.map((column) => [column, summarise(folds.map((fold) => fold[method][column]))]);
    return { method, ...Object.fromEntries(cells) };
  });
}

function pool(parts: HeldOutPredictions[]): HeldOutPredictions {
  const join = (name: keyof HeldOutPredictions): number[] => parts.flatMap((part) => Array.from(part[name]));
  return {
    person: new Int32Array(join('person')),
    statement: new Int32Array(join('statement')),
    stance: new Int8Array(join('stance')),
    nearest: new Int8Array(join('nearest')),
    pAgree: new Float64Array(join('pAgree')),
    dMin: new Float64Array(join('dMin')),
    dMax: new Float64Array(join('dMax')),
    historyLength: new Int32Array(join('historyLength')),
  };
}

/** The paper's Tables 1 and 2 from the results of all folds, in order, and their predictions pooled. */
export function summariseFolds(
  { votes, settings }: { votes: Votes; settings: Evaluation['settings'] },
  folds: FoldResult[],
): { evaluation: Evaluation; predictions: HeldOutPredictions } {
  const predictions = pool(folds.map((fold) => fold.predictions));
  const predicted = predictions.stance.length;
  if (predicted === 0)
    throw new InputError('There are too few co-votes: nobody voted in two folds. Gather more votes.');
  const { people, statements, table } = votes;
  const withoutText = Object.keys(folds[0].withoutText).map((name) => [
    name,
    Float64Array.from(folds.flatMap((fold) => [...fold.withoutText[name]])),
  ]);
  const evaluation: Evaluation = {
    formatVersion: 1,
    ...judgeText(predictions, Object.fromEntries(withoutText)),
    settings: { ...settings, folds: folds.length },
    counts: {
      people: people.length,
      statements: statements.length,
      votes: table.numRows,
      predicted,
      noHistory: table.numRows - predicted,
    },
    triplets: tableOf(
      folds.map((fold) => fold.triplets),
      ['train', 'test', 'sts'],
    ),
    stances: tableOf(
      folds.map((fold) => fold.stances),
      ['accuracy', 'macroF1', 'auc', 'logLoss'],
    ),
    calibrationError: calibrationError(predictions.stance, predictions.pAgree),
  };
  return { evaluation, predictions };
}
