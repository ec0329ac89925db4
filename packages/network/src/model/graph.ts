import { correlationMatrix } from '@beliefspace/stats';
import type { Pair } from '../result/model.js';

/** Which couplings are free: a symmetric matrix of 0 and 1 with a zero diagonal. */
export type Graph = Uint8Array;

/** Every pair of `size` items, in row order. */
export function allPairs(size: number): Pair[] {
  const pairs: Pair[] = [];
  for (let from = 0; from < size; from++) for (let to = from + 1; to < size; to++) pairs.push({ from, to });
  return pairs;
}

/** The graph of the pairs that pass `keep`. */
export function graphOf(size: number, keep: (from: number, to: number) => boolean): Graph {
  const graph = new Uint8Array(size * size);
  for (let from = 0; from < size; from++) {
    for (let to = from + 1; to < size; to++) if (keep(from, to)) graph[from * size + to] = graph[to * size + from] = 1;
  }
  return graph;
}

export function completeGraph(size: number): Graph {
  return graphOf(size, () => true);
}

export function edgesOf(graph: Graph, size: number): Pair[] {
  return allPairs(size).filter(({ from, to }) => graph[from * size + to]);
}

/** The entries of a symmetric matrix in the order of `allPairs`. */
export function pairValues(matrix: Float64Array, size: number): Float64Array {
  const values = new Float64Array((size * (size - 1)) / 2);
  for (let from = 0, k = 0; from < size; from++) {
    for (let to = from + 1; to < size; to++) values[k++] = matrix[from * size + to];
  }
  return values;
}

/** The symmetric matrix with these entries in the order of `allPairs`, and a zero diagonal. */
export function pairMatrix(values: ArrayLike<number>, size: number): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let from = 0, k = 0; from < size; from++) {
    for (let to = from + 1; to < size; to++) matrix[from * size + to] = matrix[to * size + from] = values[k++];
  }
  return matrix;
}

/** Omega of a precision matrix K: -K_ij / sqrt(K_ii K_jj), with a zero diagonal. */
export function partialCorrelations(precision: Float64Array, size: number): Float64Array {
  return correlationMatrix(precision, size).map((value, at) => (at % (size + 1) ? 0 - value : 0));
}

/** The items that each item is coupled to. */
export function neighboursIn(graph: Graph, size: number): number[][] {
  return Array.from({ length: size }, (_, i) => {
    const near: number[] = [];
    for (let j = 0; j < size; j++) if (graph[i * size + j]) near.push(j);
    return near;
  });
}
