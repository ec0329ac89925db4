import { choleskyLogDeterminant, type Moments, sum } from '@beliefspace/stats';
import { selectCovariance } from './covariance-selection.js';
import { FitFailure, factorise } from './failure.js';
import type { Graph } from './graph.js';

/** Waves that share one matrix of couplings. Their means are not modelled: residuals have mean zero at every wave. */
export interface WaveSet {
  waves: readonly Moments[];
  sharedScalings?: boolean;
}

export interface Fit extends WaveSet {
  size: number;
  /** The waves' sizes added up. */
  count: number;
  graph: Graph;
  /** Omega. */
  couplings: Float64Array;
  /** (I - Omega)^-1. */
  implied: Float64Array;
  /** The diagonal of Delta, per wave. */
  scalings: Float64Array[];
  logLikelihood: number;
}

const MAX_ROUNDS = 5000;

/** The mean over people and waves of Delta^-1 S Delta^-1: all that the waves say about Omega, given their scalings. */
export function poolScaled(waves: readonly Moments[], scalings: readonly Float64Array[], count: number): Float64Array {
  const size = scalings[0].length;
  const pooled = new Float64Array(size * size);
  waves.forEach(({ covariance, count: own }, wave) => {
    const delta = scalings[wave];
    for (let i = 0; i < size; i++) {
      const share = own / count / delta[i];
      for (let j = 0; j < size; j++) pooled[i * size + j] += (share * covariance[i * size + j]) / delta[j];
    }
  });
  return pooled;
}

/** Moves each scaling to its optimum given the rest: the root of delta^2 + b delta = S_ii, b = sum omega S_ij / delta_j. */
function improveScalings(delta: Float64Array, covariance: Float64Array, couplings: Float64Array): void {
  const size = delta.length;
  for (let i = 0; i < size; i++) {
    let b = 0;
    for (let j = 0; j < size; j++) b += (couplings[i * size + j] * covariance[i * size + j]) / delta[j];
    delta[i] = (Math.sqrt(b * b + 4 * covariance[i * size + i]) - b) / 2;
  }
}

/**
 * Maximum likelihood for Sigma_w = Delta_w (I - Omega)^-1 Delta_w. It alternates between Omega, which is one covariance
 * selection on the pooled scaled covariances, and each wave's scalings. How the waves' scalings differ is orthogonal to
 * Omega in the information, so a few rounds suffice.
 */
export function fitWaves(set: WaveSet, graph: Graph, start?: Fit, tolerance = 1e-8): Fit {
  const { waves, sharedScalings } = set;
  const size = waves[0].mean.length;
  const count = sum(waves.map((wave) => wave.count));
  const free = waves.length > 1 && !sharedScalings;
  const scalings = waves.map((wave, w) => {
    const { covariance } = free ? wave : waves[0];
    return start?.scalings[w].slice() ?? wave.mean.map((_, i) => Math.sqrt(covariance[i * size + i]));
  });
  const couplings = new Float64Array(size * size);
  let implied = start?.implied;
  for (let round = 0, moved = free ? 1 : 0; ; round++) {
    const pooled = poolScaled(waves, scalings, count);
    const { covariance: selected, precision } = selectCovariance(
      pooled,
      size,
      graph,
      Math.max(tolerance, moved / 1000),
      implied,
    );
    const roots = scalings[0].map((_, i) => Math.sqrt(precision[i * size + i]));
    for (let i = 0; i < size; i++) {
      for (const delta of scalings) delta[i] /= roots[i];
      for (let j = 0, at = i * size; j < size; j++, at++) {
        couplings[at] = graph[at] ? -precision[at] / (roots[i] * roots[j]) : 0;
        selected[at] *= roots[i] * roots[j];
      }
    }
    implied = selected;
    if (moved < tolerance) {
      // At the optimum the trace of K S is the number of items, which leaves the determinants.
      const logs = (values: Float64Array): number => 2 * sum(values.map(Math.log));
      const common = size * (Math.log(2 * Math.PI) + 1) + choleskyLogDeterminant(factorise(selected, size), size);
      const logLikelihood = -sum(waves.map((wave, w) => wave.count * (common + logs(scalings[w])))) / 2;
      return { waves, sharedScalings, size, count, graph, couplings, implied, scalings, logLikelihood };
    }
    moved = 0;
    let slowest = 0;
    scalings.forEach((delta, w) => {
      const before = delta.slice();
      for (let pass = 0; pass < 2; pass++) improveScalings(delta, waves[w].covariance, couplings);
      for (let i = 0; i < size; i++) {
        const change = Math.abs(delta[i] / before[i] - 1);
        if (change > moved) [moved, slowest] = [change, i];
      }
    });
    if (round === MAX_ROUNDS) throw new FitFailure('no convergence', slowest);
  }
}
