import type { NetworkResult, TestedPair } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { BLUE, GREY } from '../kit/colours.js';
import type { Figure } from '../kit/figure.js';
import type { Row } from '../kit/table.js';
import { intervalCells, pairCells } from './names.js';

const CLEAR = [
  { label: 'Clear after correction', colour: BLUE },
  { label: 'Not clear', colour: GREY },
];

/** Estimates for pairs of beliefs with their intervals, from the largest down. `selected` is a share of resamples. */
export function testedPairs(
  result: NetworkResult,
  tests: readonly (TestedPair & { selected?: number })[],
  { measure, ...figure }: Pick<Figure, 'name' | 'title' | 'caption' | 'shown'> & { measure: string },
): Figure {
  return ranking<Row>({
    ...figure,
    wide: true,
    rows: tests
      .toSorted((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate))
      .map((test) => ({
        ...pairCells(result, test),
        [measure]: test.estimate,
        ...intervalCells(test),
        'p, corrected': test.adjustedP,
        ...(test.selected !== undefined && { 'Share of resamples that keep it': test.selected }),
        Verdict: CLEAR[test.adjustedP <= 0.05 ? 0 : 1].label,
      })),
    label: ['From', 'To'],
    x: measure,
    interval: ['Low', 'High'],
    series: 'Verdict',
    legend: CLEAR,
    mark: 'dot',
    reference: 0,
  });
}
