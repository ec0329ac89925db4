import { choleskySolve, dotAt, forwardSolve, rowTables } from '@beliefspace/stats';
import { factorBlock } from '../missing/conditional.js';
import type { Fit } from './fit.js';
import { neighboursIn } from './graph.js';

// The information left about pruned edge e is entry (e, e) of V^-1, where V is the covariance of the pruned entries of the
// dense estimate: V x = A X A on those entries, with A = I - Omega. Any x shows that it is at least x_e^2 / x' V x. A vector
// holds the pairs below the diagonal, row by row, and is zero at the free edges.

export const placeOf = (i: number, j: number): number => (i > j ? ((i * (i - 1)) >> 1) + j : ((j * (j - 1)) >> 1) + i);

const newTable = /* @__PURE__ */ rowTables();

type Table = ReturnType<typeof newTable>;

/** Writes A M to the table's second square, where M is its first. With `lower`, only what lies below the diagonal. */
function leftMultiply(
  { values, stride, picks, amounts, add }: Table,
  { size, couplings }: Fit,
  neighbours: number[][],
  lower: boolean,
): void {
  values.copyWithin(size * stride, 0, size * stride);
  for (let i = 0; i < size; i++) {
    const near = neighbours[i];
    for (let a = 0; a < near.length; a++) {
      picks[a] = near[a];
      amounts[a] = -couplings[i * size + near[a]];
    }
    add(size + i, near.length, 0, lower ? i : size);
  }
}

function unpack(values: Float64Array, stride: number, size: number, x: Float64Array): void {
  for (let i = 0, at = 0; i < size; i++) {
    for (let j = 0; j < i; j++) values[i * stride + j] = values[j * stride + i] = x[at++];
    values[i * stride + i] = 0;
  }
}

/** Half the trace of the square of the table's second square. */
function halfTrace(values: Float64Array, stride: number, size: number): number {
  let total = 0;
  for (let i = 0, first = size * stride; i < size; i++) {
    for (let j = 0; j < i; j++) total += values[first + i * stride + j] * values[first + j * stride + i];
    total += values[first + i * stride + i] ** 2 / 2;
  }
  return total;
}

function turnBack(values: Float64Array, stride: number, size: number): void {
  for (let i = 0; i < size; i++)
    for (let j = 0, row = (size + i) * stride; j < size; j++) values[j * stride + i] = values[row + j];
}

/** Lower bounds on the information left about the pruned edges of a fit, from cheap to exact. */
export function informationBounds(fit: Fit) {
  const { size, implied, graph } = fit;
  const neighbours = neighboursIn(graph, size);
  const table = newTable(2 * size, size);
  const { values, stride } = table;
  const dropFree = (x: Float64Array): void => {
    for (let i = 0; i < size; i++) for (const j of neighbours[i]) x[placeOf(i, j)] = 0;
  };
  const halfway = (x: Float64Array): void => {
    unpack(values, stride, size, x);
    leftMultiply(table, fit, neighbours, false);
  };
  const multiply = (x: Float64Array, result: Float64Array): void => {
    halfway(x);
    turnBack(values, stride, size);
    leftMultiply(table, fit, neighbours, true);
    for (let i = 0, at = 0; i < size; i++)
      for (let j = 0, row = (size + i) * stride; j < i; j++) result[at++] = values[row + j];
    dropFree(result);
  };

  // The inverse of A among the items that are not coupled to i is their covariance given i and its neighbours.
  const stars: { held: number[]; factor: Float64Array }[] = [];
  const slopes = new Float64Array(size);
  const starOf = (i: number, j: number) => {
    if (!stars[i]) {
      const held = [...neighbours[i], i];
      stars[i] = { held, factor: new Float64Array(held.length ** 2) };
      factorBlock(implied, size, held, stars[i].factor);
    }
    for (let a = 0; a < stars[i].held.length; a++) slopes[a] = implied[j * size + stars[i].held[a]];
    return stars[i];
  };
  const starEntry = (i: number, j: number): number => {
    const { held, factor } = starOf(i, j);
    return implied[j * size + j] - dotAt(forwardSolve(factor, held.length, slopes), 0, slopes, 0, held.length);
  };
  return {
    /** By solving V x = e on the pruned edges at i and at j alone. */
    byStars: (i: number, j: number): number => starEntry(i, j) + starEntry(j, i) - 1,
    /** The x of that bound. */
    starVector(from: number, to: number): Float64Array {
      const x = new Float64Array(placeOf(size, 0));
      for (const [i, j] of [
        [from, to],
        [to, from],
      ]) {
        const { held, factor } = starOf(i, j);
        choleskySolve(factor, held.length, slopes);
        for (let k = 0; k < size; k++) {
          let value = implied[j * size + k];
          for (let a = 0; a < held.length; a++) value -= slopes[a] * implied[k * size + held[a]];
          if (k !== i) x[placeOf(i, k)] += value;
        }
      }
      x[placeOf(from, to)]--;
      return x;
    },
    /** Ever closer bounds, by conjugate gradients that improve x in place, each with its gain on the last. */
    *byVector(x: Float64Array, e: number): Generator<[bound: number, gain: number], never> {
      const { length } = x;
      dropFree(x);
      halfway(x);
      const scale = x[e] / halfTrace(values, stride, size);
      let bound = scale * x[e];
      yield [bound, Infinity];
      const [residual, direction, product] = [0, 1, 2].map(() => new Float64Array(length));
      combine(x, scale, x, 0);
      multiply(x, product);
      combine(residual, 0, product, -1);
      residual[e]++;
      for (let norm = dotAt(residual, 0, residual, 0, length), last = norm; norm > 1e-24; ) {
        combine(direction, norm / last, residual, 1);
        multiply(direction, product);
        const step = norm / dotAt(direction, 0, product, 0, length);
        combine(x, 1, direction, step);
        bound += step * norm;
        yield [bound, step * norm];
        combine(residual, 1, product, -step);
        [last, norm] = [norm, dotAt(residual, 0, residual, 0, length)];
      }
      for (;;) yield [bound, 0];
    },
  };
}

/** x = a x + b y. */
function combine(x: Float64Array, a: number, y: Float64Array, b: number): void {
  for (let k = 0; k < x.length; k++) x[k] = a * x[k] + b * y[k];
}
