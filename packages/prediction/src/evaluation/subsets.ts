import { type ClusteredShare, clusteredShare, macroF1, wilsonInterval } from '@beliefspace/stats';

/** One row per held-out vote. `person` and `statement` are positions in the `Votes`; stances are 1 or -1. */
export interface Predictions {
  person: ArrayLike<number>;
  statement: ArrayLike<number>;
  stance: ArrayLike<number>;
  /** The stance of the nearer belief. */
  nearest: ArrayLike<number>;
  pAgree: ArrayLike<number>;
  dMin: ArrayLike<number>;
  dMax: ArrayLike<number>;
  /** d* = (dMax - dMin) / dMin. */
  relativeDissonance: ArrayLike<number>;
  historyLength: ArrayLike<number>;
}

/** How often the nearer belief was the one chosen, in some of the votes. */
export interface SubsetScore {
  votes: number;
  people: number;
  accuracy: number;
  /** The 95% interval, which allows for one person's votes being alike. */
  low: number;
  high: number;
  macroF1: number;
}

export function pick(column: ArrayLike<number>, rows: Int32Array): Float64Array {
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column[rows[i]];
  return values;
}

/** 1 where the nearer belief was chosen, and 0 where not. */
export const hits = ({ stance, nearest }: Predictions, rows: Int32Array): Int32Array =>
  rows.map((row) => (stance[row] === nearest[row] ? 1 : 0));

export const hitShare = (predictions: Predictions, rows: Int32Array): ClusteredShare =>
  clusteredShare(hits(predictions, rows), pick(predictions.person, rows));

export function scoreSubset(predictions: Predictions, rows: Int32Array): SubsetScore {
  const { count, clusters, share, variance } = hitShare(predictions, rows);
  const [low, high] = wilsonInterval(share, variance > 0 ? (share * (1 - share)) / variance : clusters);
  const f1 = macroF1(pick(predictions.stance, rows), pick(predictions.nearest, rows));
  return { votes: count, people: clusters, accuracy: share, low, high, macroF1: f1 };
}
