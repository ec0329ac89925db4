import type { JobOptions } from '@beliefspace/core';
import { type Moments, mean, sum, toRows } from '@beliefspace/stats';
import type { Constraints, Specification } from '../result/model.js';
import { convergence } from './convergence.js';
import { type Fit, fitWaves, type WaveSet } from './fit.js';
import { type Baselines, fitIndices } from './fit-indices.js';
import { completeGraph, graphOf } from './graph.js';
import { prune, stepUp } from './search.js';

function totalLogLikelihood(parts: readonly Fit[]): number {
  return sum(parts.map(({ logLikelihood }) => logLikelihood));
}

/** Describes a model whose `parts` cover the waves in order. */
export function describeModel(
  constraints: Constraints,
  sparse: boolean,
  parts: readonly Fit[],
  baselines: Baselines,
): Specification {
  const { size, waves } = baselines;
  const edges = sum(parts.map(({ graph }) => sum(graph) / 2));
  const means = constraints === 'none' || constraints === 'couplings' ? waves : 1;
  const parameters = edges + size * (means + (constraints === 'all' ? 1 : waves));
  const scalings = parts.flatMap((part) => part.scalings.map((delta) => Array.from(delta)));
  return {
    constraints,
    sparse,
    ...fitIndices(totalLogLikelihood(parts), parameters, baselines),
    temperatures: scalings.map(mean),
    couplings: parts.map(({ couplings }) => toRows(couplings, size)),
    scalings,
  };
}

/** The fits with shared couplings and free scalings. */
export interface SharedFits {
  dense: Fit;
  sparse: Fit;
}

export interface ModelSearch extends SharedFits {
  /** Each constraint in turn, dense and then sparse. */
  specifications: Specification[];
}

/** A model's parts, as fitted and after the search. */
type Searched = Record<'dense' | 'sparse', Fit[]>;

function search(dense: Fit[], alpha: number, turn: number, job: JobOptions): Searched {
  const pruned = dense.map((part) => prune(part, alpha));
  return { dense, sparse: stepUp(pruned, alpha, convergence(`Searching the paper's models (${turn} of 3)`, 1, job)) };
}

const fitDense = (set: WaveSet): Fit => fitWaves(set, completeGraph(set.waves[0].mean.length));

/** The paper's own model, pruned and stepped up at level `alpha`. */
export function fitShared(waves: readonly Moments[], alpha: number, job: JobOptions = {}): SharedFits {
  const { dense, sparse } = search([fitDense({ waves })], alpha, 1, job);
  return { dense: dense[0], sparse: sparse[0] };
}

/** The models that it is compared with: one network for each wave, and one with everything equal. */
export function fitRivals(waves: readonly Moments[], alpha: number, job: JobOptions = {}): [Searched, Searched] {
  const separate = waves.map((wave) => fitDense({ waves: [wave] }));
  return [search(separate, alpha, 2, job), search([fitDense({ waves, sharedScalings: true })], alpha, 3, job)];
}

/** The paper's eight. Residuals have mean zero at every wave, so equal means change only the count of parameters. */
export function listSpecifications(own: SharedFits, [separate, equal]: [Searched, Searched]): Specification[] {
  const { waves, size, count } = own.dense;
  const empty = graphOf(size, () => false);
  const baselines = {
    size,
    waves: waves.length,
    count,
    saturated: totalLogLikelihood(separate.dense),
    independent: fitWaves({ waves }, empty).logLikelihood,
  };
  const shared = { dense: [own.dense], sparse: [own.sparse] };
  const both = (constraints: Constraints, { dense, sparse }: Searched): Specification[] => [
    describeModel(constraints, false, dense, baselines),
    describeModel(constraints, true, sparse, baselines),
  ];
  return [
    both('none', separate),
    both('couplings', shared),
    both('couplings+means', shared),
    both('all', equal),
  ].flat();
}
