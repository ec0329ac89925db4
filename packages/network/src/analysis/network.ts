import type { Item, JobOptions } from '@beliefspace/core';
import { mean, toRows } from '@beliefspace/stats';
import { shrunk } from '../correlations/shrink.js';
import { type Chosen, estimateCouplings } from '../couplings/choose.js';
import { keepSignificant, standardErrorOfZ, testCouplings } from '../couplings/estimate.js';
import type { IsingFit } from '../ising/estimate.js';
import { asPublished } from '../lagged/estimate.js';
import { centrality } from '../model/centrality.js';
import { fitGlasso, type GlassoFit } from '../model/glasso.js';
import { pairMatrix, pairValues } from '../model/graph.js';
import { modificationIndices, standardErrors } from '../model/information.js';
import type { NetworkSource } from '../resampling/networks.js';
import type { Settings } from '../result/analysis.js';
import type { Edge, Network, TestedPair } from '../result/model.js';
import { type Answers, pairCounts } from './answers.js';
import type { Estimate } from './estimate.js';

/** The network that the findings rest on. */
export interface Fitted extends Omit<Chosen, 'method'> {
  method: Network['method'];
  temperature: number;
  /** For one wave, on the chosen correlations. */
  glasso?: GlassoFit;
  lasso?: IsingFit;
  tests: TestedPair[];
  /** Pruned, as a matrix. */
  couplings: Float64Array;
  source: NetworkSource;
}

function glassoOf(answers: Answers, paper: Estimate, { correlated }: Chosen): GlassoFit | undefined {
  if (!correlated || !paper.glasso) return paper.glasso;
  const { size } = answers;
  const covariance = shrunk(correlated.correlations, size, correlated.shrinkage);
  return fitGlasso({ covariance, mean: new Float64Array(size), count: mean(pairValues(pairCounts(answers), size)) });
}

/** `glasso` makes EBICglasso the network of a one-wave survey. */
export function fitNetwork(
  answers: Answers,
  paper: Estimate,
  { alpha, missing, glasso, ...options }: Settings & JobOptions & { arms: Int32Array; glasso: boolean },
): Fitted {
  const found = estimateCouplings(answers, { ...options, completed: paper.completed });
  const { estimate, lagged, select, temperature = mean(paper.dense.scalings[answers.waves - 1]) } = found;
  const chosen = { ...found, temperature, glasso: glassoOf(answers, paper, found) };
  const tests = testCouplings(estimate);
  if (select) {
    const lasso = select();
    const source = { kind: 'ising', estimate, quadratics: lasso.quadratics } as const;
    return { ...chosen, temperature: 1, tests, couplings: lasso.couplings, lasso, source };
  }
  if (glasso && chosen.glasso) {
    const { correlation } = options;
    const source = { kind: 'glasso', answers, correlation, gapModel: paper.completed.gaps?.model } as const;
    return { ...chosen, method: 'glasso', tests, couplings: chosen.glasso.couplings, source };
  }
  return {
    ...chosen,
    lagged: lagged && missing === 'listwise' ? asPublished(lagged, answers, options) : lagged,
    tests,
    couplings: pairMatrix(keepSignificant(tests, alpha), answers.size),
    source: { kind: 'errors', estimate, alpha },
  };
}

/** What the paper's model of a panel says of the pair at a place in a matrix. */
function paperEdges({ sparse }: Estimate): (at: number) => Pick<Edge, 'paper' | 'modificationIndex'> {
  if (sparse.waves.length === 1) return () => ({ paper: null, modificationIndex: null });
  const errors = standardErrors(sparse);
  const indices = new Map(modificationIndices(sparse).map(({ from, to, index }) => [from * sparse.size + to, index]));
  return (at) => ({
    paper: { coupling: sparse.couplings[at], standardError: sparse.graph[at] ? errors[at] : null },
    modificationIndex: indices.get(at) ?? null,
  });
}

export function describeNetwork(
  fitted: Fitted,
  paper: Estimate,
  items: readonly Item[],
  communities: readonly number[],
): Omit<Network, 'energies' | 'feltDissonance'> {
  const { method, couplings, estimate, tests, temperature, wavesApart, neighbours } = fitted;
  const { size, degreesOfFreedom } = estimate;
  const published = paperEdges(paper);
  const kinds = items.map(({ kind }) => kind);
  const byLasso = method === 'glasso' || method === 'ising';
  // The sparse model of one wave, or that with shared couplings and means.
  const counterpart = paper.moments.length === 1 ? 1 : 5;
  return {
    method,
    ...(wavesApart && { wavesApart }),
    ...(neighbours && { neighbours }),
    specification: byLasso ? null : counterpart,
    couplings: toRows(couplings, size),
    edges: tests.map(({ from, to, ...unpruned }, k) => {
      const coupling = couplings[from * size + to];
      const error = (1 - coupling ** 2) * standardErrorOfZ(degreesOfFreedom[k]);
      const standardError = coupling !== 0 && !byLasso ? error : null;
      return { from, to, coupling, standardError, unpruned, ...published(from * size + to) };
    }),
    centrality: centrality(couplings, size, new Set(kinds.filter(Boolean)).size > 1 ? kinds : communities.map(String)),
    temperature,
  };
}
