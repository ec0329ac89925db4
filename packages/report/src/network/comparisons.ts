import type { Comparison, NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { scatter } from '../charts/scatter.js';
import type { Block } from '../kit/blocks.js';
import { counted, fixed, pInline } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import { isEarlier } from './earlier.js';
import type { Draw } from './graph.js';
import { intervalCells, pairCells } from './names.js';

/** `kind` names the files, and `titleOf` one of the networks. */
function comparisonBlocks(
  result: NetworkResult,
  comparison: Comparison,
  draw: Draw,
  kind: 'group' | 'wave',
  titleOf: (name: string) => string,
): Block[] {
  const { groups, structure, globalStrength, contrasts, edges } = comparison;
  const clear = edges.filter(({ adjustedP }) => adjustedP <= 0.05);
  const minus = ({ first, second }: Comparison['contrasts'][number] | Comparison['edges'][number]): string =>
    `${groups[first].name} minus ${groups[second].name}`;
  const several = groups.length > 2;
  return [
    several
      ? {
          name: `${kind}-contrasts`,
          title: `Each two ${kind}s`,
          caption: 'The p-values are corrected for the number of rows.',
          rows: contrasts.map((contrast) => ({
            Contrast: minus(contrast),
            'Largest difference': contrast.structure.difference,
            'p, structure': contrast.structure.p,
            'Global strength': contrast.globalStrength.difference,
            'p, strength': contrast.globalStrength.p,
          })),
        }
      : `The largest difference in a coupling is ${fixed(structure.difference, 3)} (${pInline(structure.p)}), and global ` +
        `strength differs by ${fixed(globalStrength.difference, 3)} (${pInline(globalStrength.p)}). The tests allow for a smaller ` +
        `${kind} being noisier, and so seeming stronger.`,
    ...groups.map(({ name, people, pruned }, at) =>
      draw(pruned, {
        name: `network-${kind}-${at + 1}`,
        title: titleOf(name),
        caption:
          `The couplings ${isEarlier(result) ? 'before pruning' : 'that pass their test'} among ${counted(people, 'person', 'people')}. ` +
          'A line that another network lacks is a clear difference only if it is marked.',
        marked: { label: 'Clearly differs', pairs: clear.filter(({ first, second }) => first === at || second === at) },
      }),
    ),
    {
      name: `${kind}-differences`,
      title: `Differences in couplings${several ? '' : `: ${minus(contrasts[0])}`}`,
      caption: 'Before pruning, with 95% intervals.',
      rows: edges
        .toSorted((a, b) => a.adjustedP - b.adjustedP || a.p - b.p)
        .map((edge) => ({
          ...(several && { Contrast: minus(edge) }),
          ...pairCells(result, edge),
          Difference: edge.difference,
          ...intervalCells(edge),
          'p, corrected': edge.adjustedP,
        })),
      shown: Math.min(20, Math.max(5, clear.length)),
    },
  ];
}

export function groupsSection(result: NetworkResult, draw: Draw): Section {
  const { groupComparison: own } = result;
  return {
    title: 'Groups compared',
    blocks: own ? comparisonBlocks(result, own, draw, 'group', (name) => `${own.column}: ${name}`) : [],
  };
}

export function wavesSection(result: NetworkResult, draw: Draw): Section {
  const { waveComparison: own } = result;
  return {
    title: 'Waves compared',
    blocks: own ? comparisonBlocks(result, own, draw, 'wave', (name) => `Wave ${name}, between people`) : [],
  };
}

export function spaceSection(result: NetworkResult): Section {
  const title = 'The network and the belief space';
  if (!result.spaceComparison) return { title, blocks: [] };
  const { correlation, pairs, heldOutVotes, predictors } = result.spaceComparison;
  const rows = predictors.map(({ predictor, accuracy, macroF1, auc }) => ({
    Predictor: predictor,
    Accuracy: accuracy,
    'Macro F1': macroF1,
    AUC: auc,
  }));
  return {
    title,
    blocks: [
      scatter({
        name: 'couplings-similarity',
        title: 'Couplings against similarity',
        caption:
          'Each dot is a pair of statements. Similarity is the cosine between their directions from disagreeing to ' +
          `agreeing${correlation ? `; r = ${fixed(correlation.r)}` : ''}.`,
        rows: pairs.map((pair) => ({
          ...pairCells(result, pair),
          'Similarity in the belief space': pair.similarity,
          Coupling: pair.coupling,
        })),
        x: 'Similarity in the belief space',
        y: 'Coupling',
        line: 'all',
      }),
      ranking({
        name: 'predictors-f1',
        title: 'Predicting held-out stances',
        caption: `On ${counted(heldOutVotes, 'held-out vote')}.`,
        rows,
        label: 'Predictor',
        x: 'Macro F1',
        mark: 'dot',
      }),
      { name: 'predictors', title: 'Energy and relative dissonance as predictors', rows },
    ],
  };
}
