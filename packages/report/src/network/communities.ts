import type { NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { percent } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { nodeColours } from './graph.js';
import { wording } from './names.js';

/** Each item's community in words; null for one that is alone, and for all where there are not two communities. */
export function communityNames({ communities }: NetworkResult): (string | null)[] {
  const shared = communities.map((label) => communities.indexOf(label) < communities.lastIndexOf(label));
  const divided = new Set(communities.filter((_, item) => shared[item])).size > 1;
  return communities.map((label, item) => (divided && shared[item] ? `Community ${label}` : null));
}

export const hasKinds = ({ scales }: NetworkResult): boolean =>
  new Set(scales.flatMap(({ kind }) => kind ?? [])).size > 1;

const STABLE = 0.7;

/** For a figure that is coloured by community, how far the colours can be trusted. */
export function communityNote(result: NetworkResult): string {
  const names = communityNames(result);
  if (hasKinds(result) || !result.resampling || !names.some(Boolean)) return '';
  const stable = result.resampling.communities.filter((share, item) => names[item] && share >= STABLE).length;
  return `Of the ${names.length} beliefs, ${stable} keep their community in ${percent(STABLE)} of resamples or more. `;
}

export function communitiesSection(result: NetworkResult): Section {
  const { communities, resampling, predictability } = result;
  const rows = communityNames(result)
    .flatMap((name, item) => (name ? { name, item, stays: resampling?.communities[item] ?? null } : []))
    .sort((a, b) => communities[a.item] - communities[b.item] || (b.stays ?? 0) - (a.stays ?? 0))
    .map(({ name, item, stays }) => ({
      Belief: wording(result, item),
      Community: name,
      'Share of resamples in its community': stays,
    }));
  const chart = { name: 'communities', rows };
  return {
    title: 'Communities and predictability',
    blocks: [
      resampling
        ? ranking({
            ...chart,
            title: 'How often each belief stays in its community',
            caption:
              'A community is a set of beliefs that are coupled mostly with each other. Left of the dashed line, a belief’s place is uncertain.',
            label: 'Belief',
            x: 'Share of resamples in its community',
            series: 'Community',
            legend: nodeColours(rows.map(({ Community }) => Community)),
            mark: 'bar',
            reference: STABLE,
            domain: [0, 1],
          })
        : { ...chart, title: 'The communities', rows: rows.map(({ Belief, Community }) => ({ Belief, Community })) },
      ranking({
        name: 'predictability',
        title: 'Predictability of each belief',
        caption: `The share of its variance${result.waves.length > 1 && !result.ising ? ' within people' : ''} that the other answers explain, in people who were held out of the fit.`,
        rows: predictability
          .map((share, item) => ({ Belief: wording(result, item), 'Variance explained': share }))
          .sort((a, b) => b['Variance explained'] - a['Variance explained']),
        label: 'Belief',
        x: 'Variance explained',
        mark: 'bar',
        domain: [0, 1],
      }),
    ],
  };
}
