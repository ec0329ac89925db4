import type { PredictionBreakdown } from '@beliefspace/prediction';
import { curves } from '../charts/curves.js';
import { heatMap } from '../charts/heat-map.js';
import { histogram } from '../charts/histogram.js';
import { ranking } from '../charts/ranking.js';
import type { Section } from '../kit/page.js';
import { accuracyCurve, binCells, scoreCells } from './accuracy.js';

const HISTORY = 'Votes in the person’s history';
const DISTANCES = [
  { key: 'dMin', symbol: 'd_min', words: 'Distance to the nearer belief' },
  { key: 'dMax', symbol: 'd_max', words: 'Distance to the farther belief' },
  { key: 'dAvg', symbol: 'd_avg', words: 'Mean distance to the two beliefs' },
] as const;

/** Figure 5 of Lee et al. (2024). */
export function factorsSection(breakdown: PredictionBreakdown): Section {
  const { history, categories } = breakdown;
  return {
    title: 'When the nearer belief is chosen',
    blocks: [
      'These figures score the paper’s rule, that a person takes whichever of the two beliefs lies nearer. Vertical ' +
        'lines are 95% intervals, and subsets of under 20 votes are left out.',
      curves({
        name: 'history',
        title: 'Macro F1 by length of history',
        caption: 'Each point is a doubling of the history. The paper’s curve also counts all shorter histories.',
        rows: history.flatMap((bin) => {
          const where = { From: bin.from, To: bin.to, [HISTORY]: bin.mean };
          return [
            { Subset: 'This length', ...where, ...scoreCells(bin) },
            { Subset: 'This length or shorter', ...where, ...scoreCells(bin.upTo) },
          ];
        }),
        x: HISTORY,
        y: 'Macro F1',
        series: 'Subset',
        logarithmic: true,
      }),
      histogram({
        name: 'history-lengths',
        title: 'Lengths of history',
        rows: history.map(({ from, to, votes, people }) => ({ From: from, To: to, People: people, Votes: votes })),
        caption: 'A person counts in each bin that one of their folds falls in.',
        axis: HISTORY,
        y: 'People',
        logarithmic: true,
      }),
      ranking({
        name: 'categories',
        title: 'Macro F1 by category',
        wide: true,
        rows: categories.map((row) => ({ Category: row.category, ...scoreCells(row) })),
        label: 'Category',
        x: 'Macro F1',
        mark: 'dot',
      }),
      histogram({
        name: 'distances',
        title: 'Distances from a person to the two beliefs',
        caption: 'd_min is to the nearer belief, d_max to the farther, and d_avg is their mean.',
        rows: DISTANCES.flatMap(({ key, symbol }) =>
          breakdown[key].map(({ from, to, votes }) => ({
            Distance: symbol,
            From: from,
            To: to,
            'Votes per unit of distance': votes / (to - from),
          })),
        ),
        axis: 'Distance',
        y: 'Votes per unit of distance',
        series: 'Distance',
      }),
      ...DISTANCES.map(({ key, symbol, words }) => {
        const x = `${words} (${symbol})`;
        const rows = breakdown[key].map((bin) => binCells(bin, x));
        return accuracyCurve({ name: `accuracy-${symbol.replace('_', '-')}`, title: `Accuracy by ${symbol}`, rows, x });
      }),
      heatMap({
        name: 'accuracy-heat-map',
        title: 'Accuracy by both distances',
        rows: breakdown.heatMap.map((cell) => ({
          'd_min from': cell.dMin[0],
          'd_min to': cell.dMin[1],
          'd_max from': cell.dMax[0],
          'd_max to': cell.dMax[1],
          ...scoreCells(cell),
        })),
        x: [`${DISTANCES[0].words} (d_min)`, 'd_min from', 'd_min to'],
        y: [`${DISTANCES[1].words} (d_max)`, 'd_max from', 'd_max to'],
        accuracy: 'Accuracy',
      }),
    ],
  };
}
