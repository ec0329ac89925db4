import type { NetworkResult } from '@beliefspace/network';
import { curves } from '../charts/curves.js';
import { counted, percent } from '../kit/format.js';
import type { Section } from '../kit/page.js';

const WANTED = 0.8;

export function planningSection({ planning, network, settings, waves, sample }: NetworkResult): Section {
  const title = 'Planning another study';
  if (!planning) return { title, blocks: [] };
  const { sizes, temperatureChange } = planning;
  const when = waves.length > 1 ? 'from the first wave to the last' : 'in a second sample of that size';
  const aims = [
    {
      key: 'couplings',
      label: 'A coupling of this network',
      aim: `keep ${percent(WANTED)} of these couplings${network.method === 'glasso' ? ` by tests at α = ${settings.alpha}` : ''}`,
    },
    {
      key: 'temperature',
      label: `A ${percent(temperatureChange)} fall in temperature`,
      aim: `find a ${percent(temperatureChange)} fall in temperature ${when}, ${percent(WANTED)} of the time`,
    },
  ] as const;
  const known = aims.filter(({ key }) => sizes[0][key] !== null);
  const needs = known.map(({ key, aim }) => {
    const enough = sizes.find((size) => (size[key] ?? 0) >= WANTED);
    const people = counted((enough ?? sizes[sizes.length - 1]).people, 'person', 'people');
    return `${people} ${enough ? 'are enough' : 'are too few'} to ${aim}.`;
  });
  return {
    title,
    blocks: [
      curves({
        name: 'planning',
        title: 'The chance of a finding, by the number of people',
        caption: `If this network is the true one, and a study has the same items${sample.weights ? ', weights' : ''} and gaps: ${needs.join(' ')}`,
        wide: true,
        rows: known.flatMap(({ key, label }) =>
          sizes.map((size) => ({ Finding: label, People: size.people, Chance: size[key] })),
        ),
        x: 'People',
        y: 'Chance',
        series: 'Finding',
        logarithmic: true,
        ticks: [125, 250, 500, 1000, 2000, 4000, 8000].filter((people) => people >= sizes[0].people),
        reference: WANTED,
        domain: [0, 1],
      }),
    ],
  };
}
