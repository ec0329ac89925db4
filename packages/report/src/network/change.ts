import type { Change, NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { swatches } from '../kit/colours.js';
import { counted, percent } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { energyEffectBlocks } from './energy-effects.js';
import { forestPlots } from './forests.js';
import { AS_PUBLISHED } from './names.js';
import { regressionBlocks } from './regression.js';

function paperBlocks(change: Change, waves: readonly string[]): Block[] {
  const { arms, points, directions } = change;
  const { up, down } = directions;
  const treated = arms.filter(({ control }) => !control);
  return [
    `What follows is computed as published, between waves ${waves[change.before]} and ${waves[change.after]}. It ` +
      'tests against zero, which data without any dissonance also rejects, so draw no conclusion from it alone. ' +
      `Of the ${counted(
        treated.reduce((total, { people }) => total + people, 0),
        'person',
        'people',
      )}${treated.length < arms.length ? ' outside the control arm' : ''} ` +
      `who answered at both, the mean belief rose for ${percent(up)} and fell for ${percent(down)}.`,
    scatter({
      name: 'energy-change',
      title: `Energy against change ${AS_PUBLISHED}`,
      caption: 'Each dot is a person.',
      rows: points
        .toSorted((a, b) => a.energyBefore - b.energyBefore)
        .map((p) => ({ Arm: arms[p.arm].arm, 'Energy before': p.energyBefore, 'Absolute change': Math.abs(p.change) })),
      x: 'Energy before',
      y: 'Absolute change',
      series: 'Arm',
      legend: swatches(arms.map(({ arm }) => arm)),
      line: 'all',
    }),
    ranking({
      name: 'energy-by-arm',
      title: `Energy before and after ${AS_PUBLISHED}`,
      caption: 'Lines reach one standard error to each side.',
      rows: arms.flatMap(({ arm, energyBefore, energyAfter }) =>
        [energyBefore, energyAfter].map(({ mean, standardError }, after) => ({
          Arm: arm,
          Time: after ? 'After' : 'Before',
          'Mean energy': mean,
          Low: mean - standardError,
          High: mean + standardError,
        })),
      ),
      label: 'Arm',
      x: 'Mean energy',
      interval: ['Low', 'High'],
      series: 'Time',
      mark: 'dot',
      perLine: 2,
      apart: true,
    }),
    ...forestPlots(change),
    {
      name: 'arms',
      title: `The arms ${AS_PUBLISHED}`,
      rows: arms.map(({ arm, people, directions, correlation, drop, d }) => ({
        Arm: arm,
        People: people,
        Rose: directions.up,
        Fell: directions.down,
        r: correlation.r,
        'p, of r': correlation.p,
        'Drop in energy': drop.estimate,
        d,
        'p, of the drop': drop.p,
      })),
    },
    ...regressionBlocks(change),
  ];
}

export function changeSection({ change, resampling, waves }: NetworkResult): Section {
  const effects = resampling?.energyEffects;
  return {
    title: 'Energy and change',
    blocks: [...(effects ? energyEffectBlocks(effects) : []), ...(change ? paperBlocks(change, waves) : [])],
  };
}
