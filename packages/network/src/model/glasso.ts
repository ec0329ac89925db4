import { InputError } from '@beliefspace/core';
import {
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  correlationMatrix,
  dotAt,
  type Moments,
} from '@beliefspace/stats';
import { FitFailure, factorise } from './failure.js';
import { partialCorrelations } from './graph.js';
import { descend, type Lasso, precisionOf } from './lasso.js';

export interface GlassoOptions {
  /** The weight of the extended BIC's prior, from 0 up. Default: 0.5. */
  gamma?: number;
  /** How many penalties are tried, from 2 up. Default: 100. */
  penalties?: number;
  /** The least penalty over the largest, between 0 and 1. Default: 0.01. */
  leastPenaltyShare?: number;
}

const SEARCH_TOLERANCE = 1e-3;
const FINAL_TOLERANCE = 3e-5;

/** Between two penalties, the edges are taken to dip by at most one for each step, and by at most this many in all. */
const MOST_EDGES_LOST = 6;

/** A solved penalty, at `step` of the grid. */
interface Point extends Lasso {
  step: number;
  /** -2 log L, without its constant. */
  deviance: number;
  edges: number;
}

export interface GlassoFit {
  lambda: number;
  ebic: number;
  edges: number;
  couplings: Float64Array;
}

/** The straight line between two solutions, which is close to the solutions between them. */
function interpolate(from: Lasso, to: Lasso, lambda: number): Lasso {
  const share = (from.lambda - lambda) / (from.lambda - to.lambda) || 0;
  const area = from.fitted.length;
  const both = new Float64Array(2 * area);
  for (let at = 0; at < area; at++) both[at] = from.fitted[at] + share * (to.fitted[at] - from.fitted[at]);
  for (let at = 0; at < area; at++) both[area + at] = from.slopes[at] + share * (to.slopes[at] - from.slopes[at]);
  return { lambda, fitted: both.subarray(0, area), slopes: both.subarray(area) };
}

/**
 * Of the penalties, evenly spaced in logarithm from the largest correlation down, the one with the least
 * EBIC = deviance + edges x (ln n + 4 gamma ln p). As the penalty
 * shrinks, the deviance falls and the edges grow. That bounds the EBIC between two solved penalties, so most are skipped.
 */
export function fitGlasso(
  { covariance, mean, count }: Moments,
  { gamma = 0.5, penalties = 100, leastPenaltyShare = 0.01 }: GlassoOptions = {},
): GlassoFit {
  if (!(gamma >= 0 && Number.isInteger(penalties) && penalties > 1 && leastPenaltyShare > 0 && leastPenaltyShare < 1))
    throw new InputError('Give a `gamma` from 0 up, 2 or more `penalties`, and a `leastPenaltyShare` between 0 and 1.');
  const size = mean.length;
  const sample = correlationMatrix(covariance, size);
  const edgeCost = Math.log(count) + 4 * gamma * Math.log(size);
  const ebicOf = ({ deviance, edges }: Point): number => deviance + edgeCost * edges;
  const scratch = new Float64Array(size * size);
  const assess = (lasso: Lasso, step: number): Point => {
    const precision = precisionOf(lasso, size, scratch);
    const trace = dotAt(precision, 0, sample, 0, sample.length);
    let edges = 0;
    for (let i = 0; i < size; i++)
      for (let at = i * size; at < i * size + i; at++) edges += Number(precision[at] !== 0);
    const dependent = choleskyInPlace(precision, size);
    if (dependent >= 0) throw new FitFailure('dependent', dependent);
    const deviance = count * (trace - choleskyLogDeterminant(precision, size));
    return {
      lambda: lasso.lambda,
      fitted: lasso.fitted,
      slopes: lasso.slopes,
      step,
      deviance,
      edges,
    };
  };
  const inverse = choleskyInverse(factorise(sample, size), size);
  const empty = { lambda: 0, fitted: new Float64Array(size * size), slopes: new Float64Array(size * size) };
  const full = { lambda: 0, fitted: sample, slopes: new Float64Array(size * size) };
  for (let i = 0; i < size; i++) {
    empty.fitted[i * size + i] = 1;
    for (let j = 0; j < size; j++) {
      if (j === i) continue;
      empty.lambda = Math.max(empty.lambda, Math.abs(sample[i * size + j]));
      full.slopes[i * size + j] = -inverse[i * size + j] / inverse[i * size + i];
    }
  }
  // The unpenalised solution closes the last gap, and is no candidate itself.
  const solved = [assess(empty, 0), assess(full, penalties)];
  let best = solved[0];
  for (;;) {
    const bounds = solved.slice(1).map((next, k) => {
      const steps = next.step - solved[k].step;
      const fewest = Math.min(solved[k].edges, next.edges) - Math.min(steps, MOST_EDGES_LOST);
      return steps > 1 ? next.deviance + edgeCost * Math.max(0, fewest) : Infinity;
    });
    const gap = bounds.indexOf(Math.min(...bounds));
    if (bounds[gap] >= ebicOf(best)) break;
    const step = (solved[gap].step + solved[gap + 1].step) >> 1;
    const lasso = interpolate(
      solved[gap],
      solved[gap + 1],
      empty.lambda * leastPenaltyShare ** (step / (penalties - 1)),
    );
    descend(lasso, sample, size, SEARCH_TOLERANCE);
    solved.splice(gap + 1, 0, assess(lasso, step));
    if (ebicOf(solved[gap + 1]) < ebicOf(best)) best = solved[gap + 1];
  }
  // The search is rough, so whatever comes within two edges of the best is solved closely before the choice.
  const close = solved.slice(0, -1).filter((point) => ebicOf(point) <= ebicOf(best) + 2 * edgeCost);
  for (const point of close) descend(point, sample, size, FINAL_TOLERANCE);
  best = close.map((point) => assess(point, point.step)).reduce((a, b) => (ebicOf(b) < ebicOf(a) ? b : a));
  const couplings = partialCorrelations(precisionOf(best, size, scratch), size);
  return { lambda: best.lambda, ebic: ebicOf(best), edges: best.edges, couplings };
}
