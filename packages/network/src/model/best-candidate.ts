import { addRows, choleskyInverse } from '@beliefspace/stats';
import { factorise } from './failure.js';
import type { Fit } from './fit.js';
import { boundedIndices, type Candidate } from './information.js';

// Step-up needs only the largest modification index, and factoring the information at each step would cost edges^3.
// The information left about pruned edge e is also entry (e, e) of V^-1, where V is the covariance of the pruned entries
// of the dense estimate: V x = A X A on those entries, with A = I - Omega. A close lower bound on that entry rules out
// most edges, and conjugate gradients, which approach it from below, settle the rest.

/**
 * Entry (i, j) is a_ij, the diagonal at j of the inverse of A among the items that are not coupled to i. Solving V x = e
 * on the pruned edges at i and at j alone shows that the information about edge ij is at least a_ij + a_ji - 1.
 */
function starInverses({ size, couplings, graph }: Fit): Float64Array {
  const stars = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const apart: number[] = [];
    for (let j = 0; j < size; j++) if (j !== i && !graph[i * size + j]) apart.push(j);
    const count = apart.length;
    const block = new Float64Array(count * count);
    for (let a = 0; a < count; a++) {
      for (let b = 0; b < a; b++) block[a * count + b] = -couplings[apart[a] * size + apart[b]];
      block[a * count + a] = 1;
    }
    const inverse = choleskyInverse(factorise(block, count), count);
    for (let a = 0; a < count; a++) stars[i * size + apart[a]] = inverse[a * count + a];
  }
  return stars;
}

/** Multiplies a vector over the pruned edges by V. */
function covarianceProduct(
  { size, couplings }: Fit,
  pruned: readonly Candidate[],
): (x: Float64Array, result: Float64Array) => void {
  const product = new Float64Array(size * size);
  const links = Array.from({ length: size }, (_, i) => {
    const link = {
      row: product.subarray(i * size, (i + 1) * size),
      starts: new Int32Array(size + 3),
      amounts: new Float64Array(size + 3),
      count: 0,
    };
    for (let k = 0; k < size; k++) {
      if (couplings[i * size + k] === 0) continue;
      link.starts[link.count] = k * size;
      link.amounts[link.count++] = -couplings[i * size + k];
    }
    return link;
  });
  const leftMultiply = (matrix: Float64Array): void => {
    product.set(matrix);
    for (const { row, starts, amounts, count } of links) addRows(row, matrix, starts, amounts, count);
  };
  const spread = new Float64Array(size * size);
  const turned = new Float64Array(size * size);
  return (x, result) => {
    for (let e = 0; e < x.length; e++)
      spread[pruned[e].from * size + pruned[e].to] = spread[pruned[e].to * size + pruned[e].from] = x[e];
    leftMultiply(spread);
    for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) turned[j * size + i] = product[i * size + j];
    leftMultiply(turned);
    for (let e = 0; e < x.length; e++) result[e] = product[pruned[e].from * size + pruned[e].to];
  };
}

/** Entry (e, e) of V^-1, or any value on the way up to it that reaches `enough`. */
function inverseEntry(
  multiply: ReturnType<typeof covarianceProduct>,
  length: number,
  e: number,
  enough: number,
): number {
  const residual = new Float64Array(length);
  residual[e] = 1;
  const direction = residual.slice();
  const product = new Float64Array(length);
  let entry = 0;
  for (let norm = 1, gain = 1; gain > 1e-6 * entry && norm > 0 && entry < enough; ) {
    multiply(direction, product);
    let curvature = 0;
    for (let k = 0; k < length; k++) curvature += direction[k] * product[k];
    const step = norm / curvature;
    gain = step * norm;
    entry += gain;
    let next = 0;
    for (let k = 0; k < length; k++) {
      residual[k] -= step * product[k];
      next += residual[k] * residual[k];
    }
    for (let k = 0; k < length; k++) direction[k] = residual[k] + (next / norm) * direction[k];
    norm = next;
  }
  return entry;
}

/** The pruned edge with the largest modification index above `least`. */
export function bestCandidate(fit: Fit, least: number): Candidate | null {
  const pruned = boundedIndices(fit);
  const multiply = covarianceProduct(fit, pruned);
  const stars = starInverses(fit);
  const open = pruned
    .map(({ from, to, index }, e) => ({
      e,
      bound: index / (stars[from * fit.size + to] + stars[to * fit.size + from] - 1),
    }))
    .filter(({ bound }) => bound > least)
    .sort((a, b) => b.bound - a.bound);
  let best: Candidate | null = null;
  for (const { e, bound } of open) {
    const toBeat: number = best?.index ?? least;
    if (bound <= toBeat) break;
    const index = pruned[e].index / inverseEntry(multiply, pruned.length, e, pruned[e].index / toBeat);
    if (index > toBeat) best = { ...pruned[e], index };
  }
  return best;
}
