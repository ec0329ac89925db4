import { cholesky, choleskyInPlace, choleskySolve } from '@beliefspace/stats';
import { FitFailure } from './failure.js';
import type { Graph } from './graph.js';

const MAX_SWEEPS = 20_000;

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
): Float64Array {
  const neighbours: number[][] = [];
  const warm = start?.slice();
  for (let i = 0; i < size; i++) {
    neighbours.push([]);
    for (let j = 0; j < size; j++) {
      if (graph[i * size + j]) neighbours[i].push(j);
      if (warm && (i === j || graph[i * size + j])) warm[i * size + j] = sample[i * size + j];
    }
  }
  const open = neighbours.flatMap((list, item) => (list.length < size - 1 ? [item] : []));
  const fitted = warm && open.length > 0 && cholesky(warm, size) ? warm : sample.slice();
  const system = new Float64Array(size * size);
  const slopes = new Float64Array(size);
  let slowest = 0;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let largest = 0;
    for (const item of open) {
      const near = neighbours[item];
      const degree = near.length;
      for (let a = 0; a < degree; a++) {
        const row = near[a] * size;
        slopes[a] = sample[row + item];
        for (let b = 0; b <= a; b++) system[a * degree + b] = fitted[row + near[b]];
      }
      const dependent = choleskyInPlace(system, degree);
      if (dependent >= 0) throw new FitFailure('dependent', near[dependent]);
      choleskySolve(system, degree, slopes);
      for (let other = 0; other < size; other++) {
        if (other === item || graph[item * size + other]) continue;
        const row = other * size;
        let value = 0;
        for (let a = 0; a < degree; a++) value += fitted[row + near[a]] * slopes[a];
        const change = Math.abs(value - fitted[row + item]);
        if (change > largest) {
          largest = change;
          slowest = item;
        }
        fitted[row + item] = fitted[item * size + other] = value;
      }
    }
    if (largest < tolerance) return fitted;
  }
  throw new FitFailure('no convergence', slowest);
}
