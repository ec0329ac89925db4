import { choleskyLogDeterminant, correlationMatrix, type Moments } from '@beliefspace/stats';
import { FitFailure, factorise } from './failure.js';

const PENALTIES = 100;
const LEAST_PENALTY_SHARE = 0.01;
const GAMMA = 0.5;
const MAX_SWEEPS = 10_000;

/** The lasso's covariance and, in each row of `slopes`, one item's regression on the others. */
interface Lasso {
  fitted: Float64Array;
  slopes: Float64Array;
}

/** The graphical lasso by coordinate descent, in place, on a correlation matrix whose diagonal is not penalised. */
function descend(
  { fitted, slopes }: Lasso,
  sample: Float64Array,
  size: number,
  lambda: number,
  tolerance: number,
): void {
  const column = new Float64Array(size);
  const add = (k: number, amount: number): void => {
    for (let i = 0, at = k * size; i < size; i++, at++) column[i] += amount * fitted[at];
  };
  for (let sweep = 0, largest = 1, slowest = 0; largest > tolerance; sweep++) {
    if (sweep === MAX_SWEEPS) throw new FitFailure('no convergence', slowest);
    largest = 0;
    for (let item = 0; item < size; item++) {
      const row = item * size;
      column.fill(0);
      for (let k = 0; k < size; k++) if (slopes[row + k] !== 0) add(k, slopes[row + k]);
      for (let pass = 0, moved = 1; moved > tolerance && pass < MAX_SWEEPS; pass++) {
        moved = 0;
        for (let k = 0; k < size; k++) {
          if (k === item) continue;
          const free = sample[row + k] - column[k] + slopes[row + k];
          const slope = free > lambda ? free - lambda : free < -lambda ? free + lambda : 0;
          const step = slope - slopes[row + k];
          if (step === 0) continue;
          slopes[row + k] = slope;
          add(k, step);
          moved = Math.max(moved, Math.abs(step));
        }
      }
      for (let k = 0; k < size; k++) {
        if (k === item) continue;
        const change = Math.abs(column[k] - fitted[row + k]);
        if (change > largest) {
          largest = change;
          slowest = item;
        }
        fitted[row + k] = fitted[k * size + item] = column[k];
      }
    }
  }
}

function precisionOf({ fitted, slopes }: Lasso, size: number): Float64Array {
  const precision = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    let residual = 1;
    for (let k = 0; k < size; k++) residual -= fitted[i * size + k] * slopes[i * size + k];
    for (let k = 0; k < size; k++) {
      const half = (Number(k === i) - slopes[i * size + k]) / residual / 2;
      precision[i * size + k] += half;
      precision[k * size + i] += half;
    }
  }
  return precision;
}

/** EBIC = -2 log L + edges x (ln n + 4 gamma ln p), without the likelihood's constant. */
function assess(
  precision: Float64Array,
  sample: Float64Array,
  size: number,
  count: number,
): { ebic: number; edges: number } {
  let trace = 0;
  let filled = 0;
  for (let at = 0; at < precision.length; at++) {
    trace += precision[at] * sample[at];
    if (precision[at] !== 0) filled++;
  }
  const edges = (filled - size) / 2;
  const deviance = count * (trace - choleskyLogDeterminant(factorise(precision, size), size));
  return { ebic: deviance + edges * (Math.log(count) + 4 * GAMMA * Math.log(size)), edges };
}

export interface GlassoFit {
  lambda: number;
  ebic: number;
  edges: number;
  couplings: Float64Array;
}

/**
 * EBICglasso with qgraph's defaults: of 100 penalties, evenly spaced in logarithm from the largest correlation down to a
 * hundredth of it, the one with the least extended BIC at gamma = .5. Each penalty starts from the last one's solution.
 */
export function ebicGlasso({ covariance, mean, count }: Moments): GlassoFit {
  const size = mean.length;
  const sample = correlationMatrix(covariance, size);
  const strongest = sample.reduce((most, r, at) => (at % (size + 1) ? Math.max(most, Math.abs(r)) : most), 0);
  const lasso = { fitted: sample.map((_, at) => Number(at % (size + 1) === 0)), slopes: new Float64Array(size * size) };
  let best = { ...lasso, lambda: strongest, ebic: Infinity };
  for (let k = 0; k < PENALTIES; k++) {
    const lambda = strongest * LEAST_PENALTY_SHARE ** (k / (PENALTIES - 1));
    descend(lasso, sample, size, lambda, 1e-4);
    const { ebic } = assess(precisionOf(lasso, size), sample, size, count);
    if (ebic < best.ebic) best = { fitted: lasso.fitted.slice(), slopes: lasso.slopes.slice(), lambda, ebic };
  }
  descend(best, sample, size, best.lambda, 1e-7);
  const precision = precisionOf(best, size);
  const couplings = correlationMatrix(precision, size).map((value, at) => (at % (size + 1) ? 0 - value : 0));
  return { lambda: best.lambda, ...assess(precision, sample, size, count), couplings };
}
