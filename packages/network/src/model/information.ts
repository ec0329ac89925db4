import { choleskyInPlace, forwardSolve } from '@beliefspace/stats';
import type { Pair } from '../result/model.js';
import { FitFailure } from './failure.js';
import { type Fit, poolScaled } from './fit.js';
import { allPairs, edgesOf } from './graph.js';

// The expected information of one answer sheet about (-ln delta, omega) depends on Omega alone, so all waves share one
// small matrix. With C = (I - Omega)^-1 its entries are
//   scaling i, scaling k:   [i = k] + (I - Omega)_ik C_ik
//   edge ij, scaling k:     -C_ij ([i = k] + [j = k])
//   edge ij, edge kl:       C_ik C_jl + C_il C_jk

/** Writes the information between a pair and the scalings, then the first `count` edges. */
function fillRow(row: Float64Array, { size, implied }: Fit, { from, to }: Pair, edges: Pair[], count: number): void {
  row.fill(0, 0, size);
  row[from] = row[to] = -implied[from * size + to];
  const i = from * size;
  const j = to * size;
  for (let e = 0; e < count; e++) {
    const { from: k, to: l } = edges[e];
    row[size + e] = implied[i + k] * implied[j + l] + implied[i + l] * implied[j + k];
  }
}

function factorInformation(fit: Fit, edges: Pair[]): Float64Array {
  const { size, implied, couplings } = fit;
  const order = size + edges.length;
  const matrix = new Float64Array(order * order);
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) matrix[i * order + k] = -couplings[i * size + k] * implied[i * size + k];
    matrix[i * order + i] = 1 + implied[i * size + i];
  }
  for (const [e, edge] of edges.entries()) fillRow(matrix.subarray((size + e) * order), fit, edge, edges, e + 1);
  const dependent = choleskyInPlace(matrix, order, 1e-15);
  if (dependent >= 0) throw new FitFailure('dependent', dependent < size ? dependent : edges[dependent - size].to);
  return matrix;
}

function squares(values: Float64Array, from: number, to: number): number {
  let total = 0;
  for (let i = from; i < to; i++) total += values[i] * values[i];
  return total;
}

/** The standard errors of the free couplings, as a matrix. A dense model's have the closed form (1 - omega^2) / sqrt n. */
export function standardErrors(fit: Fit): Float64Array {
  const { size, count, couplings, graph } = fit;
  const edges = edgesOf(graph, size);
  if (edges.length === (size * (size - 1)) / 2) return couplings.map((omega) => (1 - omega * omega) / Math.sqrt(count));
  const factor = factorInformation(fit, edges);
  const order = size + edges.length;
  const errors = new Float64Array(size * size);
  for (const [e, { from, to }] of edges.entries()) {
    const unit = new Float64Array(order);
    unit[size + e] = 1;
    const variance = squares(forwardSolve(factor, order, unit, size + e), size + e, order) / count;
    errors[from * size + to] = errors[to * size + from] = Math.sqrt(variance);
  }
  return errors;
}

/** A pruned edge and its modification index. */
export interface Candidate extends Pair {
  index: number;
}

/**
 * The pruned edges, each with its squared score over n. The information left about an edge is at least 1, its value in
 * the dense model, so this bounds the modification index.
 */
export function boundedIndices({ size, graph, waves, scalings, implied, count }: Fit): Candidate[] {
  const pooled = poolScaled(waves, scalings, count);
  return allPairs(size)
    .filter(({ from, to }) => !graph[from * size + to])
    .map(({ from, to }) => ({ from, to, index: count * (pooled[from * size + to] - implied[from * size + to]) ** 2 }));
}

/** The score test of freeing each pruned edge in all the fit's waves: its bound over the information left about it. */
export function modificationIndices(fit: Fit): Candidate[] {
  const { size, implied } = fit;
  const edges = edgesOf(fit.graph, size);
  const factor = factorInformation(fit, edges);
  const row = new Float64Array(size + edges.length);
  return boundedIndices(fit).map((bounded) => {
    const { from, to, index } = bounded;
    fillRow(row, fit, bounded, edges, edges.length);
    const own = implied[from * size + from] * implied[to * size + to] + implied[from * size + to] ** 2;
    return { from, to, index: index / (own - squares(forwardSolve(factor, row.length, row), 0, row.length)) };
  });
}
