import type { NetworkResult, Specification } from '@beliefspace/network';
import { curves } from '../charts/curves.js';
import { pInline } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { isEarlier } from './earlier.js';
import { AS_PUBLISHED, intervalCells } from './names.js';

export function temperatureSection(result: NetworkResult): Section {
  const { waves, temperatureChange, specifications, network } = result;
  const scale = isEarlier(result)
    ? 'On the recorded scale'
    : 'On the latent scale, so that answers moving towards an end are no cooling';
  const title = 'Temperature';
  if (waves.length < 2) return { title, blocks: [] };
  const model: Specification | undefined = specifications[network.specification ?? -1];
  const rows = (temperatureChange?.temperatures ?? []).map((temperature, wave) => {
    const ratio = temperatureChange?.ratios.find((entry) => entry.wave === wave);
    return {
      Wave: waves[wave],
      'Total spread': temperature,
      'Ratio to the first wave': ratio?.estimate ?? 1,
      ...(ratio ? intervalCells(ratio) : { Low: null, High: null, p: null }),
    };
  });
  const misleads =
    waves.length === 2
      ? 'With two waves the residuals mirror each other, so the two values are always equal.'
      : 'Removing person means shrinks these values, and unevenly spaced waves can fake a change.';
  return {
    title,
    blocks: [
      'Temperature is how much each answer varies, given the other answers.',
      temperatureChange &&
        curves({
          name: 'temperature-ratios',
          title: 'Temperature as total spread',
          caption: `${scale}, with 95% intervals. The test that all waves are alike gives ${pInline(temperatureChange.p)}.`,
          rows,
          x: 'Wave',
          y: 'Ratio to the first wave',
          interval: ['Low', 'High'],
          reference: 1,
        }),
      model &&
        curves({
          name: 'temperature',
          title: `Temperature by wave ${AS_PUBLISHED}`,
          caption: `An estimate, not a test. ${misleads}`,
          rows: model.temperatures.map((Temperature, wave) => ({ Wave: waves[wave], Temperature })),
          x: 'Wave',
          y: 'Temperature',
          domain: [0, 1.1 * Math.max(...model.temperatures)],
        }),
      { name: 'total-spread', title: 'Total spread by wave', rows },
    ],
  };
}
