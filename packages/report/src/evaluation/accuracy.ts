import type { BinScore, SubsetScore } from '@beliefspace/prediction';
import { type Curves, curves } from '../charts/curves.js';
import type { Figure } from '../kit/figure.js';
import type { Row } from '../kit/table.js';

export const scoreCells = ({ votes, people, accuracy, low, high, macroF1 }: SubsetScore) => ({
  Votes: votes,
  People: people,
  Accuracy: accuracy,
  Low: low,
  High: high,
  'Macro F1': macroF1,
});

/** A bin as table cells. Its mean value goes under the heading `axis`. */
export const binCells = (bin: BinScore, axis: string): Row => ({
  From: bin.from,
  To: bin.to,
  [axis]: bin.mean,
  ...scoreCells(bin),
});

/** Accuracy with its intervals, against the column `x` of rows from `binCells`. The dashed line is a coin's toss. */
export const accuracyCurve = (chart: Omit<Curves<Row>, 'y'>): Figure =>
  curves({ y: 'Accuracy', interval: ['Low', 'High'], reference: 0.5, ...chart });
