import type { NetworkResult } from '@beliefspace/network';
import { ranking } from '../charts/ranking.js';
import { scatter } from '../charts/scatter.js';
import { counted, fixed, pInline } from '../kit/format.js';
import type { Section } from '../kit/page.js';
import type { graphDrawer } from './graph.js';
import { intervalCells, pairCells } from './names.js';

export function groupsSection(result: NetworkResult, draw: ReturnType<typeof graphDrawer>): Section {
  const title = 'Two groups compared';
  if (!result.groupComparison) return { title, blocks: [] };
  const { column, groups, permutations, structure, globalStrength, edges } = result.groupComparison;
  return {
    title,
    blocks: [
      `The largest difference in a coupling is ${fixed(structure.difference, 3)} (${pInline(structure.p)}), and global ` +
        `strength differs by ${fixed(globalStrength.difference, 3)} (${pInline(globalStrength.p)}). The tests rest on ` +
        `${counted(permutations, 'resample')} of each group’s people.`,
      ...groups.map(({ name, people, globalStrength, couplings }, i) =>
        draw(couplings, {
          name: `network-group-${i + 1}`,
          title: `${column}: ${name}`,
          caption: `${counted(people, 'person', 'people')}, before pruning. Global strength is ${fixed(globalStrength)}.`,
        }),
      ),
      {
        name: 'group-differences',
        title: `Differences in couplings: ${groups.map(({ name }) => name).join(' minus ')}`,
        rows: edges
          .toSorted((a, b) => a.adjustedP - b.adjustedP || Math.abs(b.difference) - Math.abs(a.difference))
          .map((edge) => ({
            ...pairCells(result, edge),
            Difference: edge.difference,
            ...intervalCells(edge),
            'p, corrected': edge.adjustedP,
          })),
        shown: 10,
      },
    ],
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
