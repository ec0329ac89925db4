import { cholesky, dotAt, forwardSolve, type Moments } from '@beliefspace/stats';
import type { Evaluation, Loss } from './logistic.js';

// glmnet's grid, and its rules for ending the path, which decide IsingFit's answer where the least penalty wins.
const PENALTIES = 100;
const LEAST_PENALTY_SHARE = 1e-4;
const LEAST_PENALTIES = 5;
const LEAST_GAIN = 1e-5;
const MOST_EXPLAINED = 0.999;

/** A solution is taken once the next step would change the deviance by less than this. */
const ROUGH = 0.05;
const CLOSE = 1e-4;

const MAX_STEPS = 200;

/** How many slopes may leave the model again as the penalty falls. */
const MOST_SLOPES_LOST = 2;

/** What a slope adds to the extended BIC: ln n + 2 gamma ln(predictors), with gamma = 1/4. */
export const slopeCost = (count: number, size: number): number => Math.log(count) + 0.5 * Math.log(size - 1);

/** The last evaluation, with an estimate of the curvature there. */
interface Search {
  at: Evaluation;
  curvature: Float64Array;
}

interface Solution {
  slopes: Float64Array;
  deviance: number;
}

/** The lasso on the loss's quadratic model, by coordinate descent. Gives the model's change in loss, and step' H step. */
function descend({ at, curvature }: Search, penalties: Float64Array, slopes: Float64Array, tolerance: number) {
  const size = slopes.length;
  const gradient = at.gradient.slice();
  slopes.set(at.slopes);
  for (let sweep = 0, moved = Infinity; moved > tolerance && sweep < MAX_STEPS; sweep++) {
    moved = 0;
    for (let j = 0; j < size; j++) {
      const own = curvature[j * size + j];
      const free = own * slopes[j] - gradient[j];
      const slope = free > penalties[j] ? free - penalties[j] : free < -penalties[j] ? free + penalties[j] : 0;
      const step = slope / own - slopes[j];
      if (step === 0) continue;
      slopes[j] = slope / own;
      moved += own * step * step;
      for (let k = 0; k < size; k++) gradient[k] += step * curvature[j * size + k];
    }
  }
  let change = 0;
  let length = 0;
  for (let j = 0; j < size; j++) {
    change += ((slopes[j] - at.slopes[j]) * (gradient[j] + at.gradient[j])) / 2;
    length += (slopes[j] - at.slopes[j]) * (gradient[j] - at.gradient[j]);
  }
  return { change, length };
}

/** Moves the search. The curvature shrinks with the spread of the chances, and learns from the step by BFGS. */
function moveTo(search: Search, next: Evaluation): void {
  const { at, curvature } = search;
  const size = next.slopes.length;
  const [step, turn, expected] = [next.slopes.slice(), next.gradient.slice(), new Float64Array(size)];
  for (let j = 0; j < size; j++) {
    step[j] -= at.slopes[j];
    turn[j] -= at.gradient[j];
  }
  for (let j = 0; j < size; j++) expected[j] = dotAt(curvature, j * size, step, 0, size);
  const [found, modelled] = [dotAt(step, 0, turn, 0, size), dotAt(step, 0, expected, 0, size)];
  const scale = next.spread / at.spread;
  for (let j = 0; found > 1e-10 && j < size; j++) {
    const [a, b] = [expected[j] / modelled, turn[j] / found];
    for (let k = 0, cell = j * size; k < size; k++, cell++)
      curvature[cell] = scale * (curvature[cell] - a * expected[k]) + b * turn[k];
  }
  search.at = next;
}

/** Proximal quasi-Newton steps to the solution at one penalty. */
function solve(search: Search, evaluate: Loss, penalties: Float64Array, tolerance: number): Solution {
  const objective = ({ loss, slopes }: Evaluation): number => {
    let total = loss;
    for (let j = 0; j < slopes.length; j++) total += penalties[j] * Math.abs(slopes[j]);
    return total;
  };
  for (let steps = 0; ; steps++) {
    const { at } = search;
    const slopes = new Float64Array(penalties.length);
    const { change, length } = descend(search, penalties, slopes, tolerance / 100);
    // The first step is always taken: the path's end rests on gains far below the tolerance.
    if (steps > 0 && (length < tolerance || steps === MAX_STEPS)) return { slopes, deviance: 2 * (at.loss + change) };
    let next = evaluate(slopes);
    for (let halvings = 0; !(objective(next) <= objective(at) + 1e-9) && halvings < 30; halvings++)
      next = evaluate(next.slopes.map((slope, j) => (slope + at.slopes[j]) / 2));
    moveTo(search, next);
  }
}

/** Twice what the quadratic model says that the deviance can still fall. */
function mostGain({ at, curvature }: Search): number {
  const size = at.slopes.length;
  const factor = cholesky(curvature, size);
  const scaled = factor && forwardSolve(factor, size, at.gradient.slice());
  return scaled ? 2 * dotAt(scaled, 0, scaled, 0, size) : Infinity;
}

/**
 * The logistic lasso of one item on the others, at the penalty with the least extended BIC. The item's own place holds
 * the intercept. The path is followed roughly, until no later penalty can win, and its best points are then solved closely.
 */
export function logisticLasso({ count, mean, covariance }: Moments, item: number, evaluate: Loss): Float64Array {
  const size = mean.length;
  const empty = evaluate(mean.map((share, j) => (j === item ? Math.log(share / (1 - share)) : 0)));
  const curvature = covariance.map((value) => empty.spread * value);
  for (let j = 0; j < size; j++) curvature[item * size + j] = curvature[j * size + item] = 0;
  curvature[item * size + item] = empty.spread;
  const scales = mean.map((_, j) => (j === item ? 0 : Math.sqrt(covariance[j * size + j])));
  // Where a filter question decides who answers, it is constant, and must stay out.
  for (let j = 0; j < size; j++) if (j !== item && !(scales[j] > 1e-6)) scales[j] = curvature[j * size + j] = 1;
  const largest = Math.max(...scales.map((scale, j) => scale && Math.abs(empty.gradient[j]) / scale));
  const cost = slopeCost(count, size);
  const keptBy = ({ slopes }: Solution): number => {
    let kept = 0;
    for (let j = 0; j < size; j++) if (j !== item && slopes[j] !== 0) kept++;
    return kept;
  };
  const ebicOf = (solution: Solution): number => solution.deviance + cost * keptBy(solution);
  const search = { at: empty, curvature };
  const path: { ebic: number; kept: number; penalties: Float64Array; search: Search }[] = [];
  let best = { slopes: empty.slopes, deviance: 2 * empty.loss };
  let least = best.deviance;
  for (let step = 1, explained = 0; step < PENALTIES; step++) {
    const lambda = largest * LEAST_PENALTY_SHARE ** (step / (PENALTIES - 1));
    const penalties = scales.slice();
    for (let j = 0; j < size; j++) penalties[j] *= lambda;
    const solution = solve(search, evaluate, penalties, ROUGH);
    const ebic = ebicOf(solution);
    least = Math.min(least, ebic);
    if (ebic < least + 1.5 * cost)
      path.push({ ebic, kept: keptBy(solution), penalties, search: { ...search, curvature: curvature.slice() } });
    const gain = 1 - solution.deviance / (2 * empty.loss) - explained;
    explained += gain;
    if (step + 1 >= LEAST_PENALTIES && (gain < LEAST_GAIN || explained > MOST_EXPLAINED)) break;
    const lead = ebic - least - MOST_SLOPES_LOST * cost;
    if (lead > 0 && lead > mostGain(search)) break;
  }
  for (const [at, point] of path.entries()) {
    // Of the penalties that keep as many slopes, the last fits best, unless the rough solution missed a slope there.
    if (point.ebic > least + 1.5 * cost || path[at + 2]?.kept === point.kept) continue;
    const solution = solve(point.search, evaluate, point.penalties, CLOSE);
    if (ebicOf(solution) < ebicOf(best)) best = solution;
  }
  const { slopes } = best;
  for (let j = 0; j < size; j++) if (j !== item) slopes[item] -= slopes[j] * mean[j];
  return slopes;
}
