import { InputError, type Item } from '@beliefspace/core';
import { type Moments, toRows } from '@beliefspace/stats';
import { type Completed, completeAnswers } from '../missing/imputation.js';
import { centrality } from '../model/centrality.js';
import type { GlassoFit } from '../model/glasso.js';
import { allPairs } from '../model/graph.js';
import { modificationIndices, standardErrors } from '../model/information.js';
import { type ModelSearch, searchModels } from '../model/specifications.js';
import type { Network } from '../result/model.js';
import { type Answers, countAnswered, sheetOf } from './answers.js';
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
function waveSizes(answers: Answers): number[] {
  const sizes = new Array<number>(answers.waves).fill(0);
  for (let person = 0; person < answers.people; person++) {
    const shares = sizes.map((_, wave) => countAnswered(sheetOf(answers, person, wave)) / answers.size);
    const runnerUp = shares.toSorted((a, b) => b - a)[1];
    for (const [wave, share] of shares.entries()) sizes[wave] += Math.min(share, runnerUp) ** 2;
  }
  return sizes;
}

function panelSizes(answers: Answers, names: Names): number[] {
  const sizes = waveSizes(answers);
  const thin = sizes.findIndex((size) => size <= answers.size);
  if (thin >= 0) {
    throw new InputError(
      `Too few people answered both at wave ${JSON.stringify(names.waves[thin])} and at another for a network of ` +
        `${answers.size} items. Check that a person has the same id at each wave, or choose "waves" in the study file.`,
    );
  }
  if (answers.waves * answers.size > MOST_COLUMNS_WITH_GAPS && answers.values.some(Number.isNaN)) {
    throw new InputError(
      `Missing answers can be modelled for at most ${MOST_COLUMNS_WITH_GAPS} items times waves. Use --missing listwise, or fewer items or waves.`,
    );
  }
  return sizes;
}

/** Fits every specification. `glasso` makes EBICglasso the network of a one-wave survey. */
export function estimateNetwork(answers: Answers, names: Names, alpha: number, glasso: boolean): Estimate {
  const fewest = diagnoseAnswers(answers, names);
  const sizes = answers.waves > 1 ? panelSizes(answers, names) : [answers.people];
  return explainFailure(names, () => {
    const completed = completeAnswers(answers, fewest);
    const moments = residualMoments(completed).map((wave, at) => ({ ...wave, count: sizes[at] }));
    diagnoseResiduals(moments, names);
    if (answers.waves > 1) {
      const search = searchModels(moments, alpha);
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
