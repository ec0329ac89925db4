import type { NetworkResult, Stability } from '@beliefspace/network';
import { curves } from '../charts/curves.js';
import { ranking } from '../charts/ranking.js';
import { fixed, listed } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { hasKinds } from './communities.js';
import { wording } from './names.js';

const MEASURES: Record<Stability['measure'], string> = {
  strength: 'Strength',
  expectedInfluence: 'Expected influence',
  closeness: 'Closeness',
  betweenness: 'Betweenness',
};

export function centralitySection(result: NetworkResult): Section {
  const { strength, expectedInfluence, bridgeStrength, closeness, betweenness } = result.network.centrality;
  const stability = result.resampling?.stability ?? [];
  const rows = strength
    .map((_, item) => ({
      Belief: wording(result, item),
      Strength: strength[item],
      'Expected influence': expectedInfluence[item],
      ...(bridgeStrength && { 'Bridge strength': bridgeStrength[item] }),
      Closeness: closeness[item],
      Betweenness: betweenness[item],
    }))
    .sort((a, b) => b.Strength - a.Strength);
  const coefficients = stability.map(
    ({ measure, coefficient }) => `${MEASURES[measure].toLowerCase()} ${fixed(coefficient)}`,
  );
  return {
    title: 'Centrality',
    blocks: [
      ranking({
        name: 'strength',
        title: 'Strength of each belief',
        caption: 'The sum of a belief’s couplings, whatever their sign.',
        rows: rows.map(({ Belief, Strength }) => ({ Belief, Strength })),
        label: 'Belief',
        x: 'Strength',
        mark: 'bar',
      }),
      curves({
        name: 'stability',
        title: 'Stability when people are dropped',
        caption:
          'Each line reaches down to the 5% quantile. The largest share that can be dropped with that still at 0.7: ' +
          `${listed(coefficients)}. Below 0.25, do not interpret the order.`,
        rows: stability.flatMap(({ measure, levels }) =>
          levels.map(({ dropped, mean, lower }) => ({
            Measure: MEASURES[measure],
            'Share of people dropped': dropped,
            'Correlation with the whole sample': mean,
            '5% quantile': lower,
          })),
        ),
        x: 'Share of people dropped',
        y: 'Correlation with the whole sample',
        interval: ['5% quantile', 'Correlation with the whole sample'],
        series: 'Measure',
        reference: 0.7,
      }),
      {
        name: 'centrality',
        title: 'Centrality',
        caption: bridgeStrength
          ? `Bridge strength is that towards other ${hasKinds(result) ? 'kinds' : 'communities'}.`
          : undefined,
        rows,
        shown: 10,
      },
    ],
  };
}
