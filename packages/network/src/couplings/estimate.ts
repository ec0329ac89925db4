import { asMatrix, holm, multiply, type Random, tTail } from '@beliefspace/stats';
import { allPairs } from '../model/graph.js';
import type { Interval, TestedPair } from '../result/model.js';

/** What every estimator of couplings gives. Its lists run over the pairs of items, in the order of `allPairs`. */
export interface CouplingEstimate {
  size: number;
  /** Whether the couplings are an Ising model's log odds ratios, and not partial correlations. */
  logOdds?: boolean;
  /** Unpruned. */
  couplings: Float64Array;
  /** Fisher's z of a coupling has variance 1 / (df - 1). For complete normal data, df is the people less the items. */
  degreesOfFreedom: Float64Array;
  /** Sets of people by pairs: what each set adds to the error of Fisher's z. The squares add up to its variance. */
  influence: Float64Array;
}

const FISHER = { toZ: Math.atanh, fromZ: Math.tanh, slope: (coupling: number): number => 1 - coupling ** 2 };

/** A quarter of a log odds ratio is Fisher's z of Yule's Y, and the coupling of answers coded -1 and 1. */
const YULE = {
  toZ: (coupling: number): number => coupling / 4,
  fromZ: (z: number): number => 4 * z,
  slope: (): number => 4,
};

/** From a coupling to z and back, and how fast the coupling moves with z. */
export const linkOf = ({ logOdds }: CouplingEstimate): typeof FISHER => (logOdds ? YULE : FISHER);

/** Enough sets to know how the errors correlate, and few enough that the number of people does not slow resampling. */
const MOST_SETS = 300;

/** A person's set is their position modulo this. */
export const countSets = (people: number): number => Math.min(people, MOST_SETS);

/** Adds up each person's influence on some estimates: its squares, which are the sandwich variances, and by sets. */
export function influenceSums(people: number, length: number) {
  const sets = countSets(people);
  const [influence, squares] = [sets * length, length].map((count) => new Float64Array(count));
  const add = (person: number, own: ArrayLike<number>): void => {
    for (let k = 0, at = (person % sets) * length; k < length; k++, at++) {
      influence[at] += own[k];
      squares[k] += own[k] * own[k];
    }
  };
  return { influence, squares, add };
}

/** The 97.5% quantile of the standard normal distribution. */
const Z_95 = 1.959963984540054;

/** The degrees of freedom of a coupling of which the data say nothing. */
const UNKNOWN = 1 + 1e-6;

export const standardErrorOfZ = (degreesOfFreedom: number): number =>
  1 / Math.sqrt(Math.max(UNKNOWN, degreesOfFreedom) - 1);

export const isKnown = (degreesOfFreedom: number): boolean => degreesOfFreedom > UNKNOWN;

/** The sum of squares of each column of a table. */
export function columnSquares(table: ArrayLike<number>, columns: number): Float64Array {
  const squares = new Float64Array(columns);
  for (let at = 0; at < table.length; ) for (let k = 0; k < columns; k++, at++) squares[k] += table[at] * table[at];
  return squares;
}

/**
 * Takes the larger of two errors for each coupling: that of the normal model, which is right in small samples, and the
 * sandwich, which is right where people differ in their noise. `ratios` are the sandwich variances over the model's.
 */
export function withRobustErrors(estimate: CouplingEstimate, ratios: Float64Array): CouplingEstimate {
  const { influence } = estimate;
  const degreesOfFreedom = estimate.degreesOfFreedom.map(
    (df, k) => Math.max(UNKNOWN, df / Math.max(1, ratios[k])) || UNKNOWN,
  );
  const scales = columnSquares(influence, ratios.length).map((total, k) =>
    total > 0 && isKnown(degreesOfFreedom[k]) ? standardErrorOfZ(degreesOfFreedom[k]) / Math.sqrt(total) : 0,
  );
  for (let at = 0; at < influence.length; ) for (let k = 0; k < scales.length; k++) influence[at++] *= scales[k];
  return { ...estimate, degreesOfFreedom };
}

const twoSidedP = (t: number, df: number): number => Math.min(1, 2 * tTail(Math.abs(t), df));

/** An estimate's t test against zero, and its 95% interval by the series of t's quantile in 1 / df. */
export function waldTest(estimate: number, error: number, df: number): Interval {
  const margin = (Z_95 + 2.3723 / df + 2.8225 / df ** 2 + 2.5558 / df ** 3) * error;
  return { estimate, lower: estimate - margin, upper: estimate + margin, p: twoSidedP(estimate / error || 0, df) };
}

/** Adds Holm's correction to a family of tests. */
export function corrected<Test extends { p: number }>(tests: readonly Test[]): (Test & { adjustedP: number })[] {
  return holm(tests.map(({ p }) => p)).map((adjustedP, k) => ({ ...tests[k], adjustedP }));
}

/** The t test of each coupling, with its 95% interval by Fisher's z. */
export function testCouplings(given: CouplingEstimate): TestedPair[] {
  const { size, couplings, degreesOfFreedom } = given;
  const { toZ, fromZ } = linkOf(given);
  return corrected(
    allPairs(size).map(({ from, to }, k) => {
      const [estimate, df] = [couplings[k], degreesOfFreedom[k]];
      const [z, margin] = [toZ(estimate), Z_95 * standardErrorOfZ(df)];
      const p = isKnown(df) ? twoSidedP(Math.sinh(z) * Math.sqrt(df), df) : 1;
      return { from, to, estimate, lower: fromZ(z - margin), upper: fromZ(z + margin), p };
    }),
  );
}

/** The couplings that pass their test, and zero for the others. A refit would load the dropped ones onto those kept. */
export const keepSignificant = (tests: readonly TestedPair[], alpha: number): Float64Array =>
  Float64Array.from(tests, ({ estimate, p }) => (p <= alpha ? estimate : 0));

/** The multiplier bootstrap: for each resample, the errors in Fisher's z when each set gets a normal weight. */
export function drawErrors({ couplings, influence }: CouplingEstimate, count: number, random: Random): Float64Array[] {
  const sets = asMatrix(influence, couplings.length);
  const weights = new Float64Array(count * sets.count).map(random.normal);
  const { values } = multiply(asMatrix(weights, sets.count), sets);
  return Array.from({ length: count }, (_, row) => values.subarray(row * sets.dimensions, (row + 1) * sets.dimensions));
}
