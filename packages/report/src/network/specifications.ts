import type { Constraints, NetworkResult } from '@beliefspace/network';
import type { Block } from '../kit/blocks.js';
import type { Section } from '../kit/page.js';
import type { Draw } from './graph.js';
import { AS_PUBLISHED } from './names.js';

const SHARED: Record<Constraints, string> = {
  none: 'Nothing',
  couplings: 'Couplings',
  'couplings+means': 'Couplings, means',
  all: 'Everything',
};

/** The paper's sparse network of a panel, and that of each wave by itself. */
function paperNetworks({ specifications, network, waves }: NetworkResult, draw: Draw): Block[] {
  const [shared] = specifications[network.specification ?? 0].couplings;
  const free = specifications.find(({ constraints, sparse }) => constraints === 'none' && sparse)?.couplings ?? [];
  const caption = 'The sparse model of the residuals, with couplings and means shared by the waves.';
  return [
    draw(shared, { name: 'network-paper', title: `The network ${AS_PUBLISHED}`, caption, wide: true }),
    ...free.map((couplings, wave) =>
      draw(couplings, {
        name: `network-wave-${wave + 1}`,
        title: `Wave ${waves[wave]} ${AS_PUBLISHED}`,
        caption: 'Fitted to this wave’s residuals alone, in the same layout.',
      }),
    ),
  ];
}

export function specificationsSection(result: NetworkResult, draw: Draw): Section {
  const { specifications, best, waves } = result;
  const panel = waves.length > 1;
  return {
    title: panel ? 'The paper’s models' : 'Model fit',
    blocks: [
      {
        name: 'specifications',
        title: panel ? `The specifications ${AS_PUBLISHED}` : 'The specifications',
        caption: `The least BIC has a difference of 0.${panel ? ' BIC can favour a varying temperature where there is none, so it is no test of change.' : ''}`,
        rows: specifications.map((model) => ({
          ...(panel && { 'Shared by the waves': SHARED[model.constraints] }),
          Edges: model.sparse ? 'Sparse' : 'Dense',
          df: model.df,
          'Log-likelihood': model.logLikelihood,
          BIC: model.bic,
          'BIC difference': model.bic - specifications[best].bic,
          'χ²': model.chiSquare,
          CFI: model.cfi,
          RMSEA: model.rmsea,
        })),
      },
      ...(panel ? paperNetworks(result, draw) : []),
    ],
  };
}
