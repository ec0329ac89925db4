import type { JobOptions } from '@beliefspace/core';
import { type Moments, mean, sum, toRows } from '@beliefspace/stats';
import type { Constraints, Specification } from '../result/model.js';
import { convergence } from './convergence.js';
import { type Fit, fitWaves } from './fit.js';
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

export interface ModelSearch {
  /** Each constraint in turn, dense and then sparse. */
  specifications: Specification[];
  /** The fits with shared couplings and free scalings. */
  dense: Fit;
  sparse: Fit;
}

/**
 * Fits the paper's eight specifications to the moments of each wave's residuals, pruning and stepping up at level
 * `alpha`. Residuals have mean zero at every wave, so equal means change the count of parameters and nothing else.
 */
export function fitSpecifications(waves: readonly Moments[], alpha: number, job: JobOptions = {}): ModelSearch {
  const size = waves[0].mean.length;
  const complete = completeGraph(size);
  const separate = waves.map((wave) => fitWaves({ waves: [wave] }, complete));
  const shared = [fitWaves({ waves }, complete)];
  const equal = [fitWaves({ waves, sharedScalings: true }, complete)];
  const empty = graphOf(size, () => false);
  const baselines = {
    size,
    waves: waves.length,
    count: shared[0].count,
    saturated: totalLogLikelihood(separate),
    independent: fitWaves({ waves }, empty).logLikelihood,
  };
  const [sparseSeparate, sparseShared, sparseEqual] = [separate, shared, equal].map((parts, at) =>
    stepUp(
      parts.map((part) => prune(part, alpha)),
      alpha,
      convergence(`Searching the paper's models (${at + 1} of 3)`, 1, job),
    ),
  );
  const both = (constraints: Constraints, dense: Fit[], sparse: Fit[]): Specification[] => [
    describeModel(constraints, false, dense, baselines),
    describeModel(constraints, true, sparse, baselines),
  ];
  return {
    specifications: [
      ...both('none', separate, sparseSeparate),
      ...both('couplings', shared, sparseShared),
      ...both('couplings+means', shared, sparseShared),
      ...both('all', equal, sparseEqual),
    ],
    dense: shared[0],
    sparse: sparseShared[0],
  };
}
