import { InputError, type Item, option, quote } from '@beliefspace/core';
import { type Moments, toRows } from '@beliefspace/stats';
import { type Completed, completeAnswers } from '../missing/imputation.js';
import { centrality } from '../model/centrality.js';
import type { GlassoFit } from '../model/glasso.js';
import { allPairs } from '../model/graph.js';
import { modificationIndices, standardErrors } from '../model/information.js';
import { fitSpecifications, type ModelSearch } from '../model/specifications.js';
import type { Network } from '../result/model.js';
import { type Answers, hasGaps } from './answers.js';
import { diagnoseAnswers, diagnoseResiduals, explainFailure, type Names } from './diagnose.js';
import { residualMoments } from './scores.js';
import { fitSurvey } from './survey.js';

/** The most items times waves for which gaps are modelled: the work grows with its cube. */
const MOST_COLUMNS_WITH_GAPS = 1000;

export interface Estimate extends ModelSearch {
  completed: Completed;
  /** Of each wave's residuals. */
  moments: Moments[];
  method: Network['method'];
  /** The couplings that `method` gives. */
  couplings: Float64Array;
  errors?: Float64Array;
  glasso?: GlassoFit;
}

/**
 * How many people's worth of information a wave of a panel holds. A person counts with the share of the pairs of items
 * that they answered at this wave and at another, since only change within a person tells of couplings.
 */
function waveSizes({ people, waves, size, values }: Answers): number[] {
  const sizes = new Array<number>(waves).fill(0);
  const repeated = new Int32Array(waves);
  for (let person = 0; person < people; person++) {
    repeated.fill(0);
    for (let item = 0, start = person * waves * size; item < size; item++, start++) {
      let times = 0;
      for (let wave = 0; wave < waves; wave++) if (!Number.isNaN(values[start + wave * size])) times++;
      for (let wave = 0; times > 1 && wave < waves; wave++)
        if (!Number.isNaN(values[start + wave * size])) repeated[wave]++;
    }
    for (let wave = 0; wave < waves; wave++) sizes[wave] += (repeated[wave] / size) ** 2;
  }
  return sizes;
}

function panelSizes(answers: Answers, names: Names): number[] {
  const sizes = waveSizes(answers);
  const thin = sizes.findIndex((size) => size <= answers.size);
  if (thin >= 0) {
    throw new InputError(
      `Too few people answered the same items both at wave ${quote(names.waves[thin])} and at another for a network of ` +
        `${answers.size} items. Check that a person has the same id at each wave, or choose "waves" in the study file.`,
    );
  }
  if (answers.waves * answers.size > MOST_COLUMNS_WITH_GAPS && hasGaps(answers)) {
    throw new InputError(
      `Missing answers can be modelled for at most ${MOST_COLUMNS_WITH_GAPS} items times waves. Use `,
      option('missing', 'listwise'),
      ', or fewer items or waves.',
    );
  }
  return sizes;
}

export function waveMoments(answers: Answers, names: Names): Pick<Estimate, 'completed' | 'moments'> {
  const fewest = diagnoseAnswers(answers, names);
  const sizes = answers.waves > 1 ? panelSizes(answers, names) : [answers.people];
  const completed = completeAnswers(answers, fewest);
  const moments = residualMoments(completed).map((wave, at) => ({ ...wave, count: sizes[at] }));
  diagnoseResiduals(moments, names);
  return { completed, moments };
}

/** Fits every specification. `glasso` makes EBICglasso the network of a one-wave survey. */
export function fitNetwork(answers: Answers, names: Names, alpha: number, glasso: boolean): Estimate {
  return explainFailure(names, () => {
    const { completed, moments } = waveMoments(answers, names);
    if (answers.waves > 1) {
      const search = fitSpecifications(moments, alpha);
      return { ...search, completed, moments, method: 'search', couplings: search.sparse.couplings };
    }
    const survey = fitSurvey(answers, completed, moments[0], alpha);
    const { couplings } = glasso ? survey.glasso : survey.sparse;
    return { ...survey, completed, moments, method: glasso ? 'glasso' : 'pruned', couplings };
  });
}

export function describeNetwork(estimate: Estimate, items: readonly Item[]): Network {
  const { method, couplings, sparse, specifications } = estimate;
  const { size, graph } = sparse;
  const errors = method === 'glasso' ? undefined : (estimate.errors ?? standardErrors(sparse));
  const indices = new Map(
    method === 'search' ? modificationIndices(sparse).map(({ from, to, index }) => [from * size + to, index]) : [],
  );
  return {
    method,
    specification:
      method === 'glasso' ? null : specifications.findLastIndex((model) => model.sparse && model.constraints !== 'all'),
    couplings: toRows(couplings, size),
    edges: allPairs(size).map(({ from, to }) => {
      const at = from * size + to;
      return {
        from,
        to,
        coupling: couplings[at],
        standardError: errors && graph[at] ? errors[at] : null,
        modificationIndex: indices.get(at) ?? null,
      };
    }),
    centrality: centrality(
      couplings,
      size,
      items.map(({ kind }) => kind),
    ),
  };
}
