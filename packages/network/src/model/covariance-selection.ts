import { choleskyInPlace, choleskyInverse, choleskySolve, rowTables } from '@beliefspace/stats';
import { attempt, FitFailure, factorise } from './failure.js';
import { type Graph, neighboursIn } from './graph.js';

const MAX_SWEEPS = 20_000;

const newTable = /* @__PURE__ */ rowTables();

interface Selection {
  covariance: Float64Array;
  precision: Float64Array;
}

/** Sweeps from `start`, with the entries of `sample` on the diagonal and the edges. */
function sweepFrom(
  start: Float64Array,
  sample: Float64Array,
  size: number,
  graph: Graph,
  tolerance: number,
): Selection {
  const { values, stride, picks, amounts, add } = newTable(size + 1, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0, at = i * size; j < size; j++, at++)
      values[i * stride + j] = i === j || graph[at] ? sample[at] : start[at];
  }
  const neighbours = neighboursIn(graph, size);
  const system = new Float64Array(Math.max(...neighbours.map(({ length }) => length)) ** 2);
  const precision = new Float64Array(size * size);
  const fresh = size * stride;
  for (let sweep = 0, largest = 1, slowest = 0; !(largest < tolerance); sweep++) {
    if (sweep === MAX_SWEEPS) throw new FitFailure('no convergence', slowest);
    largest = 0;
    for (let item = 0; item < size; item++) {
      const near = neighbours[item];
      const degree = near.length;
      const own = item * stride;
      for (let a = 0; a < degree; a++) {
        const row = near[a] * stride;
        picks[a] = near[a];
        amounts[a] = values[own + near[a]];
        for (let b = 0; b <= a; b++) system[a * degree + b] = values[row + near[b]];
      }
      const dependent = choleskyInPlace(system, degree);
      if (dependent >= 0) throw new FitFailure('dependent', near[dependent]);
      choleskySolve(system, degree, amounts);
      for (let j = 0; j < size; j++) values[fresh + j] = 0;
      add(size, degree);
      const residual = values[own + item] - values[fresh + item];
      if (!(residual > 1e-12 * values[own + item])) throw new FitFailure('dependent', item);
      precision[item * size + item] = 1 / residual;
      for (let a = 0; a < degree; a++) precision[item * size + near[a]] = -amounts[a] / residual;
      values[fresh + item] = values[own + item];
      for (let j = 0; j < size; j++) {
        const value = values[fresh + j];
        const change = Math.abs(value - values[own + j]);
        if (change > largest) {
          largest = change;
          slowest = item;
        }
        values[own + j] = values[j * stride + item] = value;
      }
    }
  }
  const covariance = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) covariance[i * size + j] = values[i * stride + j];
    for (const j of neighbours[i])
      precision[j * size + i] = precision[i * size + j] = (precision[i * size + j] + precision[j * size + i]) / 2;
  }
  return { covariance, precision };
}

/**
 * The maximum-likelihood covariance under a graph (Dempster's covariance selection): it equals `sample` on the diagonal
 * and the edges, and its inverse is zero elsewhere. Each step regresses one item on its neighbours alone, so a sweep
 * costs far less than one step on all parameters. `start` is the solution of a nearby problem. The diagonal should be
 * of order one.
 */
export function selectCovariance(
  sample: Float64Array,
  size: number,
  graph: Graph,
  tolerance: number,
  start?: Float64Array,
): Selection {
  if (graph.every((free, at) => free || at % (size + 1) === 0))
    return { covariance: sample.slice(), precision: choleskyInverse(factorise(sample, size), size) };
  // With the sample's entries put in, `start` may not be positive definite.
  return (
    (start && attempt(() => sweepFrom(start, sample, size, graph, tolerance))) ??
    sweepFrom(sample, sample, size, graph, tolerance)
  );
}
