import type { Network, NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import type { Block } from '../kit/blocks.js';
import { BLUE, GREY } from '../kit/colours.js';
import { counted, fixed } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import type { graphDrawer } from './graph.js';
import { intervalCells, pairCells } from './names.js';

type Draw = ReturnType<typeof graphDrawer>;

const METHODS: Record<Network['method'], string> = {
  lagged: 'How beliefs move together within a person and a wave, beyond what the wave before explains.',
  changes: 'How people’s changes in their beliefs go together.',
  search: 'The paper’s sparse model, with couplings and means shared by the waves.',
  pruned: 'The partial correlations between people that pass their test.',
  ising: 'The Ising model’s log odds ratios, by the logistic lasso.',
  glasso: 'The graphical lasso, chosen by the extended BIC.',
};
const CLEAR = [
  { label: 'Clear after correction', colour: BLUE },
  { label: 'Not clear', colour: GREY },
];

function intervalBlocks(result: NetworkResult): Block[] {
  const couplings = result.network.edges
    .map(({ from, to, unpruned }, k) => ({ from, to, ...unpruned, selected: result.resampling?.couplings[k].selected }))
    .sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
  const among = result.waves.length > 1 ? 'within people' : 'between people';
  return [
    ranking({
      name: 'coupling-intervals',
      title: 'The strongest couplings, with 95% intervals',
      caption: `Partial correlations ${among}, before pruning.`,
      wide: true,
      rows: couplings.map((edge) => ({
        ...pairCells(result, edge),
        Coupling: edge.estimate,
        ...intervalCells(edge),
        'p, corrected': edge.adjustedP,
        ...(result.resampling && { 'Share of resamples that keep it': edge.selected ?? null }),
        Verdict: CLEAR[edge.adjustedP <= 0.05 ? 0 : 1].label,
      })),
      label: ['From', 'To'],
      x: 'Coupling',
      interval: ['Low', 'High'],
      series: 'Verdict',
      legend: CLEAR,
      mark: 'dot',
      reference: 0,
      shown: 21,
    }),
  ];
}

/** For one wave, the other way of selecting edges. */
function otherNetworks({ specifications, glasso, network }: NetworkResult, draw: Draw): Block[] {
  const free = specifications.find(({ sparse }) => sparse);
  if (network.method === 'glasso')
    return [free && draw(free.couplings[0], { name: 'network-pruned', title: 'The pruned network', wide: true })];
  if (!glasso) return [];
  const caption = `${counted(glasso.edges, 'edge')} at a penalty of ${fixed(glasso.lambda, 4)}, in the same layout.`;
  return [draw(glasso.couplings, { name: 'network-glasso', title: 'The network by EBICglasso', caption, wide: true })];
}

export function couplingsSection(result: NetworkResult, draw: Draw): Section {
  const { network } = result;
  const kept = network.edges.filter(({ coupling }) => coupling !== 0).length;
  return {
    title: 'The network',
    blocks: [
      kept === 0 && 'No coupling survived pruning, so there is no network to draw.',
      draw(network.couplings, {
        name: 'network',
        title: 'The belief network',
        caption:
          `${METHODS[network.method]} It keeps ${fixed(kept, 0)} of ${counted(network.edges.length, 'pair')}. ` +
          'Where nodes bear numbers, the table of beliefs names them.',
        wide: true,
      }),
      ...intervalBlocks(result),
      ...otherNetworks(result, draw),
      {
        name: 'couplings',
        title: 'The couplings of the network',
        rows: network.edges
          .toSorted((a, b) => Math.abs(b.coupling) - Math.abs(a.coupling))
          .map((edge) => ({
            ...pairCells(result, edge),
            Coupling: edge.coupling,
            'Standard error': edge.standardError,
          })),
        shown: 10,
      },
    ],
  };
}
