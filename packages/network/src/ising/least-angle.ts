import { backSolve, dotAt } from '@beliefspace/stats';

/** One item's regression near its maximum, on standardised items and with the intercept profiled out. */
export interface Quadratic {
  curvature: Float64Array;
  /** Each item's standard deviation. */
  scales: Float64Array;
  /** What a slope adds to the extended BIC. */
  cost: number;
}

export function quadraticOf(information: Float64Array, item: number, scales: Float64Array, cost: number): Quadratic {
  const size = scales.length;
  const own = information.subarray(item * size, (item + 1) * size);
  const curvature = information.map((value, at) => {
    const [j, k] = [Math.floor(at / size), at % size];
    return j === item || k === item ? 0 : (value - (own[j] * own[k]) / own[item]) / (scales[j] * scales[k]);
  });
  return { curvature, scales, cost };
}

let factorSpace = new Float64Array(0);

/**
 * The slopes with the least extended BIC along the path of least-angle regression (Efron and others, 2004), where the
 * deviance is a quadratic around `unpenalised`. That is the lasso's path unless a slope changes its sign. `share` is the
 * part of the people on whom the slopes rest.
 */
export function leastAngle({ curvature, scales, cost }: Quadratic, unpenalised: Float64Array, share = 1): Float64Array {
  const size = scales.length;
  const price = (cost + Math.log(share)) / share;
  const slopes = unpenalised.slice();
  for (let j = 0; j < size; j++) slopes[j] *= scales[j];
  // The active items' Cholesky factor grows a column at a time, with a row for every item.
  if (factorSpace.length < size * size) factorSpace = new Float64Array(size * size);
  const factor = factorSpace;
  const [pull, rate, direction, position] = [0, 1, 2, 3].map(() => new Float64Array(size));
  const waiting: number[] = [];
  let next = 0;
  for (let j = 0; j < size; j++) {
    pull[j] = dotAt(curvature, j * size, slopes, 0, size);
    if (curvature[j * size + j] > 0) waiting.push(j);
    if (Math.abs(pull[j]) > Math.abs(pull[next])) next = j;
  }
  let deviance = dotAt(pull, 0, slopes, 0, size);
  let lambda = Math.abs(pull[next]);
  let best = { ebic: deviance, kept: 0, lambda };
  const active: number[] = [];
  for (let length = 0; lambda > 0 && price * (active.length + 1) < best.ebic; ) {
    const [k, entering] = [active.length, next];
    const pivot = Math.sqrt(
      curvature[entering * size + entering] - dotAt(factor, entering * size, factor, entering * size, k),
    );
    factor[entering * size + k] = pivot;
    direction[k] = (Math.sign(pull[entering]) - rate[entering]) / pivot;
    position[k] = lambda * direction[k];
    length += direction[k] ** 2;
    active.push(entering);
    waiting.splice(waiting.indexOf(entering), 1);
    let step = lambda;
    for (const j of waiting) {
      const entry = (curvature[entering * size + j] - dotAt(factor, entering * size, factor, j * size, k)) / pivot;
      factor[j * size + k] = entry;
      rate[j] += entry * direction[k];
      const side = pull[j] > lambda * rate[j] ? 1 : -1;
      const reach = (lambda - side * pull[j]) / (1 - side * rate[j]);
      if (!(reach >= 0 && reach < step)) continue;
      step = reach;
      next = j;
    }
    for (const j of waiting) pull[j] -= step * rate[j];
    deviance -= length * step * (2 * lambda - step);
    lambda -= step;
    if (deviance + price * active.length < best.ebic)
      best = { ebic: deviance + price * active.length, kept: active.length, lambda };
  }
  const { kept } = best;
  const triangle = new Float64Array(kept * kept);
  for (let a = 0; a < kept; a++) {
    position[a] -= best.lambda * direction[a];
    for (let b = 0; b <= a; b++) triangle[a * kept + b] = factor[active[a] * size + b];
  }
  if (kept > 0) backSolve(triangle, kept, position);
  slopes.fill(0);
  for (let a = 0; a < kept; a++) slopes[active[a]] = position[a] / scales[active[a]];
  return slopes;
}
