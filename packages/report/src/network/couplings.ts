import type { Network, NetworkResult } from '@beliefspace/network';
import type { Block } from '../kit/blocks.js';
import { counted, fixed } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { communityNote } from './communities.js';
import { isEarlier } from './earlier.js';
import type { Draw } from './graph.js';
import { pairCells, wording } from './names.js';
import { testedPairs } from './tested-pairs.js';

const METHODS: Record<Network['method'], string> = {
  lagged: 'How beliefs move together within a person and a wave, beyond what the wave before explains.',
  changes: 'How people’s changes in their beliefs go together.',
  search: 'The paper’s sparse model, with couplings and means shared by the waves.',
  pruned: 'The partial correlations between people that pass their test.',
  ising: 'The Ising model’s log odds ratios, by the logistic lasso.',
  glasso: 'The graphical lasso, chosen by the extended BIC.',
};
const CORRELATIONS = {
  pearson: '',
  spearman: ' They rest on ranks.',
  polychoric: ' They rest on polychoric correlations.',
};

function intervalBlocks(result: NetworkResult): Block[] {
  const couplings = result.network.edges
    .map(({ from, to, unpruned }, k) => ({ from, to, ...unpruned, selected: result.resampling?.couplings[k].selected }))
    .filter(({ estimate }) => !Number.isNaN(estimate));
  const among = result.waves.length > 1 && !result.ising ? 'within people' : 'between people';
  return [
    testedPairs(result, couplings, {
      name: 'coupling-intervals',
      title: 'The strongest couplings, with 95% intervals',
      caption: `${result.ising ? 'Log odds ratios' : 'Partial correlations'} ${among}, before pruning.`,
      measure: 'Coupling',
      shown: 21,
    }),
  ];
}

/** For one wave, the other way of selecting edges. */
function otherNetworks({ glasso, network, settings }: NetworkResult, draw: Draw): Block[] {
  if (network.method === 'glasso') {
    const pruned = network.couplings.map((row) => row.map(() => 0));
    for (const { from, to, unpruned } of network.edges)
      if (unpruned.p <= settings.alpha) pruned[from][to] = pruned[to][from] = unpruned.estimate;
    return [draw(pruned, { name: 'network-pruned', title: 'The pruned network', caption: METHODS.pruned, wide: true })];
  }
  if (!glasso || network.method === 'ising') return [];
  const caption = `${counted(glasso.edges, 'edge')} at a penalty of ${fixed(glasso.lambda, 4)}, in the same layout.`;
  return [draw(glasso.couplings, { name: 'network-glasso', title: 'The network by EBICglasso', caption, wide: true })];
}

export function couplingsSection(result: NetworkResult, draw: Draw): Section {
  const { network, ising } = result;
  const rings = isEarlier(result) ? undefined : { label: 'Predictability', shares: result.predictability };
  const kept = network.edges.filter(({ coupling }) => coupling !== 0).length;
  return {
    title: 'The network',
    blocks: [
      kept === 0 && 'No coupling survived pruning, so there is no network to draw.',
      draw(network.couplings, {
        name: 'network',
        title: 'The belief network',
        caption:
          `${METHODS[network.method]}${CORRELATIONS[result.settings.correlation]} It keeps ${fixed(kept, 0)} of ${counted(network.edges.length, 'pair')}. ${communityNote(result)}` +
          (rings ? 'The dark part of a node’s outline is the share of its variance that the others explain. ' : '') +
          'Where nodes bear numbers, the table of beliefs names them.',
        wide: true,
        rings,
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
            ...(network.specification !== null && { 'Standard error': edge.standardError }),
          })),
        shown: 10,
      },
      ising && {
        name: 'thresholds',
        title: 'The thresholds of the Ising model',
        caption:
          'The log odds of the higher answer where every other answer is the lower one. The matched ones give each item its observed share.',
        rows: ising.thresholds.map((Threshold, item) => ({
          Belief: wording(result, item),
          Threshold,
          Matched: ising.matchedThresholds[item],
        })),
        shown: 10,
      },
    ],
  };
}
