import type { Constraints, NetworkResult } from '@beliefspace/network';
import type { Section } from '../kit/page.js';
import { AS_PUBLISHED } from './names.js';

const SHARED: Record<Constraints, string> = {
  none: 'Nothing',
  couplings: 'Couplings',
  'couplings+means': 'Couplings, means',
  all: 'Everything',
};

export function specificationsSection({ specifications, best, waves }: NetworkResult): Section {
  const panel = waves.length > 1;
  return {
    title: 'Model fit',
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
    ],
  };
}
