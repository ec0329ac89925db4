import { indexRows, type Membership, rowsOf, type Votes } from '@beliefspace/core';
import { relativeDissonance } from '@beliefspace/dissonance';
import { groupPeople } from '@beliefspace/geometry';
import {
  type CalibrationBin,
  type CorrelationTest,
  calibrationBins,
  correlationTest,
  mean,
  range,
  ranks,
  type TTest,
} from '@beliefspace/stats';
import { type Bin, binRows, isFilled, roundEdges } from './bins.js';
import { testMean } from './clustered.js';
import { type GroupTest, testGroups } from './group-tests.js';
import { hits, type Predictions, pick, type SubsetScore, scoreSubset } from './subsets.js';

/** The votes whose value is at least `from` and below `to`; `mean` is their mean value. */
export interface BinScore extends SubsetScore {
  from: number;
  to: number;
  mean: number;
}

/** When the nearer belief is chosen: Figures 5 and 6 of Lee et al. (2024). Subsets of under 20 votes are left out. */
export interface PredictionBreakdown {
  /** `upTo` scores all votes with a history shorter than `to`, as the paper does. */
  history: (BinScore & { upTo: SubsetScore })[];
  dMin: BinScore[];
  dMax: BinScore[];
  dAvg: BinScore[];
  heatMap: (SubsetScore & { dMin: [number, number]; dMax: [number, number] })[];
  dissonance: BinScore[];
  /** The rise in accuracy from the lowest value to the highest, on a straight line through all votes by their rank. */
  trends: Record<'dissonance' | 'history', TTest | null>;
  groupings: { attribute: string; curves: { group: string; bins: BinScore[] }[]; tests: GroupTest[] }[];
  /** Best macro F1 first. `dissonance` is the mean d*. */
  categories: (SubsetScore & { category: string; dissonance: number })[];
  /** Of mean d* with macro F1, over the categories. */
  categoryCorrelation: CorrelationTest | null;
  calibration: CalibrationBin[];
}

function scoreCategories(predictions: Predictions, { statements }: Votes): PredictionBreakdown['categories'] {
  const names = [...new Set(statements.map(({ category }) => category))];
  const positions = new Map(names.map((name, position) => [name, position]));
  const keys = Int32Array.from(predictions.statement, (s) => positions.get(statements[s].category) ?? 0);
  const index = indexRows(keys, names.length);
  return names
    .flatMap((category, key) => {
      const rows = rowsOf(index, key);
      if (!category || !isFilled({ rows })) return [];
      const dissonance = mean(pick(predictions.relativeDissonance, rows).filter(Number.isFinite));
      return { category, dissonance, ...scoreSubset(predictions, rows) };
    })
    .sort((a, b) => b.macroF1 - a.macroF1);
}

function trendOf(predictions: Predictions, values: ArrayLike<number>): TTest | null {
  const right = hits(predictions, range(values.length));
  const accuracy = mean(right);
  const places = Float64Array.from(ranks(values), (rank) => (rank - 0.5) / values.length - 0.5);
  const spread = mean(places.map((place) => place * place));
  const slopes = places.map((place, row) => (place * (right[row] - accuracy)) / spread);
  return testMean(slopes, [predictions.statement, predictions.person]);
}

export function breakDownPredictions(
  heldOut: Omit<Predictions, 'relativeDissonance'>,
  votes: Votes,
  groups: readonly Membership[] = [],
): PredictionBreakdown {
  const { dMin, dMax, historyLength, person } = heldOut;
  const dissonances = Float64Array.from(dMin, (near, row) => relativeDissonance(near, dMax[row]));
  const predictions = { ...heldOut, relativeDissonance: dissonances };
  const all = range(person.length);
  const binsOf = (values: ArrayLike<number>): Bin[] => binRows(all, values, roundEdges(values, 16));
  const score = (values: ArrayLike<number>, bins = binsOf(values)): BinScore[] =>
    bins
      .filter(isFilled)
      .map(({ from, to, rows }) => ({ from, to, mean: mean(pick(values, rows)), ...scoreSubset(predictions, rows) }));

  const doublings = Array.from({ length: 24 }, (_, power) => 2 ** power);
  const history = score(historyLength, binRows(all, historyLength, doublings)).map((bin) => {
    const shorter = all.filter((row) => historyLength[row] < bin.to);
    return { ...bin, upTo: scoreSubset(predictions, shorter) };
  });
  const farEdges = roundEdges(dMax, 16);
  const heatMap = binsOf(dMin).flatMap((near) =>
    binRows(near.rows, dMax, farEdges)
      .filter(isFilled)
      .map((far): PredictionBreakdown['heatMap'][number] => ({
        dMin: [near.from, near.to],
        dMax: [far.from, far.to],
        ...scoreSubset(predictions, far.rows),
      })),
  );
  const bins = binsOf(dissonances);
  const groupings = groupPeople(votes.people, groups).map((grouping) => ({
    attribute: grouping.attribute,
    curves: grouping.groups.map((group, index) => {
      const own = bins.map((bin) => ({ ...bin, rows: bin.rows.filter((r) => grouping.groupOf[person[r]] === index) }));
      return { group, bins: score(dissonances, own) };
    }),
    tests: testGroups(predictions, bins, grouping),
  }));
  const categories = scoreCategories(predictions, votes);
  return {
    history,
    dMin: score(dMin),
    dMax: score(dMax),
    dAvg: score(Float64Array.from(all, (row) => (dMin[row] + dMax[row]) / 2)),
    heatMap,
    dissonance: score(dissonances, bins),
    trends: { dissonance: trendOf(predictions, dissonances), history: trendOf(predictions, historyLength) },
    groupings,
    categories,
    categoryCorrelation: correlationTest(
      categories.map(({ dissonance }) => dissonance),
      categories.map(({ macroF1 }) => macroF1),
    ),
    calibration: calibrationBins(predictions.stance, predictions.pAgree),
  };
}
