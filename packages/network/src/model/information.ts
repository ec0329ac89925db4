import { asMatrix, choleskyInPlace, dotAt, inverseFactor, multiply } from '@beliefspace/stats';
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

const squares = (values: Float64Array, from: number, to: number): number =>
  dotAt(values, from, values, from, to - from);

/** The standard errors of the free couplings, as a matrix. A dense model's have the closed form (1 - omega^2) / sqrt n. */
export function standardErrors(fit: Fit): Float64Array {
  const { size, count, couplings, graph } = fit;
  const edges = edgesOf(graph, size);
  if (edges.length === (size * (size - 1)) / 2) return couplings.map((omega) => (1 - omega * omega) / Math.sqrt(count));
  const order = size + edges.length;
  const root = inverseFactor(factorInformation(fit, edges), order);
  const errors = new Float64Array(size * size);
  for (const [e, { from, to }] of edges.entries()) {
    const variance = squares(root, (size + e) * order, (size + e + 1) * order) / count;
    errors[from * size + to] = errors[to * size + from] = Math.sqrt(variance);
  }
  return errors;
}

/** A pruned edge and its modification index. */
export interface Candidate extends Pair {
  index: number;
}

/** The score test of freeing each pruned edge in all the fit's waves: its squared score over the information left about it. */
export function modificationIndices(fit: Fit): Candidate[] {
  const { size, implied, graph, count } = fit;
  const edges = edgesOf(graph, size);
  const order = size + edges.length;
  const root = asMatrix(inverseFactor(factorInformation(fit, edges), order), order);
  const pooled = poolScaled(fit.waves, fit.scalings, count);
  const pruned = allPairs(size).filter(({ from, to }) => !graph[from * size + to]);
  const rows = new Float64Array(pruned.length * order);
  for (const [e, pair] of pruned.entries()) fillRow(rows.subarray(e * order), fit, pair, edges, edges.length);
  const { values } = multiply(asMatrix(rows, order), root);
  return pruned.map(({ from, to }, e) => {
    const at = from * size + to;
    const own = implied[from * size + from] * implied[to * size + to] + implied[at] ** 2;
    return {
      from,
      to,
      index: (count * (pooled[at] - implied[at]) ** 2) / (own - squares(values, e * order, (e + 1) * order)),
    };
  });
}
