import type { ItemMatrix, NetworkResult, TestedPair } from '@beliefspace/network';
import type { Section } from '../kit/page.js';
import type { Draw } from './graph.js';
import { intervalCells, wording } from './names.js';
import { testedPairs } from './tested-pairs.js';

/** The estimates that pass their test, with entry [to][from] for each. */
function keptMatrix({ items, settings }: NetworkResult, tests: readonly TestedPair[], directed: boolean): ItemMatrix {
  const matrix = items.map(() => items.map(() => 0));
  for (const { from, to, estimate, p } of tests) {
    if (p > settings.alpha) continue;
    matrix[to][from] = estimate;
    if (!directed) matrix[from][to] = estimate;
  }
  return matrix;
}

export function lagsSection(result: NetworkResult, draw: Draw): Section {
  const title = 'From one wave to the next';
  if (!result.lagged) return { title, blocks: [] };
  const { crossLags, autoregressions } = result.lagged;
  const { alpha } = result.settings;
  const all = [...crossLags, ...autoregressions];
  const byChance = Number((alpha * all.length).toPrecision(2));
  return {
    title,
    blocks: [
      'A lagged effect is the slope of a person’s next answer on how far they now stand from their own usual level, ' +
        'with their other beliefs held constant.',
      all.every(({ p }) => p > alpha) && `None passes its test at α = ${alpha}, so there are no arrows to draw.`,
      draw(keptMatrix(result, all, true), {
        name: 'network-lagged',
        title: 'Lagged effects',
        caption:
          `Those that pass their test at α = ${alpha}, of which chance alone would give ${byChance}. An arrow points to ` +
          'the next wave, and a loop is a belief that carries over.',
        measure: 'Slope',
        directed: true,
        wide: true,
      }),
      testedPairs(result, crossLags, {
        name: 'lag-intervals',
        title: 'The strongest effects on other beliefs, with 95% intervals',
        caption: 'The effect of the first belief on the second at the next wave.',
        measure: 'Slope',
        shown: 12,
      }),
      {
        name: 'autoregressions',
        title: 'How much of each belief carries over',
        rows: autoregressions.map((own) => ({
          Belief: wording(result, own.from),
          Slope: own.estimate,
          ...intervalCells(own),
        })),
        shown: 10,
      },
    ],
  };
}

export function betweenSection(result: NetworkResult, draw: Draw): Section {
  const title = 'Between people';
  if (!result.lagged) return { title, blocks: [] };
  const { betweenEdges, betweenPartial } = result.lagged;
  const measure = betweenPartial ? 'Partial correlation' : 'Correlation';
  const known = betweenEdges.filter(({ lower, upper }) => upper - lower < 2);
  return {
    title,
    blocks: [
      known.length === 0
        ? 'No two beliefs show clear lasting differences between people.'
        : 'People also differ in their usual levels, and these go together in a network of their own.',
      known.length > 0 &&
        !betweenPartial &&
        'Some levels follow so closely from the others that partial correlations cannot be estimated, so these are plain ones.',
      draw(keptMatrix(result, known, false), {
        name: 'network-between',
        title: 'The network between people',
        caption: `Of people’s usual levels: the pairs that pass their test at α = ${result.settings.alpha}.`,
        measure,
        wide: true,
      }),
      testedPairs(result, known, {
        name: 'between-intervals',
        title: 'The strongest links between people, with 95% intervals',
        caption: 'Of people’s usual levels.',
        measure,
        shown: 12,
      }),
    ],
  };
}
