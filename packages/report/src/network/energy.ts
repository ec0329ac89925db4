import type { NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { INK, RED } from '../kit/colours.js';
import { correlationText } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { AS_PUBLISHED, wording } from './names.js';

const SIDES = [
  { label: 'Negative beliefs', colour: INK },
  { label: 'Neutral or positive beliefs', colour: RED },
];

function feltBlocks({ feltDissonance, energies, beliefSums, waves }: NetworkResult): Block[] {
  if (!feltDissonance) return [];
  const figures = feltDissonance.waves.map(({ wave, negative, positive }) =>
    scatter({
      name: `felt-dissonance-${wave + 1}`,
      title: `Energy and felt dissonance, wave ${waves[wave]}${waves.length > 1 ? ` ${AS_PUBLISHED}` : ''}`,
      caption: `Negative beliefs: ${correlationText(negative)}. The others: ${correlationText(positive)}.`,
      // In order of energy, as the file's order could tell who is who.
      rows: energies
        .flatMap((own, person) => {
          const [Energy, felt, sum] = [own[wave], feltDissonance.scores[person][wave], beliefSums[person][wave]];
          if (Energy === null || felt === null || sum === null) return [];
          return { Side: SIDES[sum < 0 ? 0 : 1].label, Energy, 'Felt dissonance': felt };
        })
        .sort((a, b) => a.Energy - b.Energy),
      x: 'Energy',
      y: 'Felt dissonance',
      series: 'Side',
      legend: SIDES,
      line: 'series',
    }),
  );
  const rows = feltDissonance.waves.flatMap(({ wave, cronbachAlpha, overall, negative, positive }) =>
    [overall, negative, positive].map((test, side) => ({
      Wave: waves[wave],
      Among: SIDES[side - 1]?.label ?? 'Everyone',
      People: test?.n ?? null,
      r: test?.r ?? null,
      Low: test?.lower ?? null,
      High: test?.upper ?? null,
      p: test?.p ?? null,
      'Cronbach’s alpha': side ? null : cronbachAlpha,
    })),
  );
  return [...figures, { name: 'felt-dissonance', title: `Energy against felt dissonance ${AS_PUBLISHED}`, rows }];
}

export function energySection(result: NetworkResult): Section {
  const wave = result.beliefEnergies.findIndex(Boolean);
  const rows = (result.beliefEnergies[wave] ?? []).map((energy, item) => ({
    Belief: wording(result, item),
    'Mean energy': energy,
  }));
  return {
    title: 'Energy',
    blocks: [
      'Energy measures how far a person’s answers go against the couplings. Lower is more consistent.',
      ...feltBlocks(result),
      ranking({
        name: 'belief-energies',
        title: `Energy of each belief${result.waves.length > 1 ? `, wave ${result.waves[wave]}` : ''}`,
        caption: 'The mean over people. It depends on where each scale’s midpoint lies.',
        wide: true,
        rows: rows.sort((a, b) => b['Mean energy'] - a['Mean energy']),
        label: 'Belief',
        x: 'Mean energy',
        mark: 'bar',
      }),
    ],
  };
}
