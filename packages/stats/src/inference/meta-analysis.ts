import { InputError } from '../input-error.js';
import { sum } from '../summary.js';
import { chiSquareTail, normalQuantile, normalTail, solveFalling } from './distributions.js';
import { logGamma } from './special.js';

/** One study's effect and its sampling variance. */
export interface Effect {
  value: number;
  variance: number;
}

export interface MetaAnalysis {
  estimate: number;
  standardError: number;
  /** The 95% interval. */
  lower: number;
  upper: number;
  p: number;
  /** The variance between studies. */
  tau2: number;
  /** Cochran's Q, and its p-value. */
  q: number;
  qP: number;
  /** The percentage of all variance that lies between studies. */
  i2: number;
}

/** Fisher's z of a correlation among n pairs. */
export function fisherZ(r: number, n: number): Effect {
  return { value: Math.atanh(r), variance: 1 / (n - 3) };
}

/** The standardised mean change, from d = mean / sd of n change scores, with Hedges' exact correction for bias. */
export function standardisedMeanChange(d: number, n: number): Effect {
  const half = (n - 1) / 2;
  const value = (d * Math.exp(logGamma(half) - logGamma(half - 0.5))) / Math.sqrt(half);
  return { value, variance: 1 / n + value ** 2 / (2 * n) };
}

function pool(effects: readonly Effect[], tau2: number) {
  const weights = effects.map(({ variance }) => 1 / (variance + tau2));
  const total = sum(weights);
  const estimate = sum(effects.map(({ value }, i) => weights[i] * value)) / total;
  const squares = (power: number): number =>
    sum(effects.map(({ value }, i) => weights[i] ** power * (value - estimate) ** 2));
  return { estimate, total, squares, trace: total - sum(weights.map((weight) => weight ** 2)) / total };
}

/** Pools effects under a random-effects model, with tau^2 by restricted maximum likelihood or DerSimonian-Laird. */
export function metaAnalysis(effects: readonly Effect[], method: 'REML' | 'DL' = 'REML'): MetaAnalysis {
  if (method !== 'REML' && method !== 'DL') throw new InputError(`The method is REML or DL, not ${method}.`);
  const df = effects.length - 1;
  const fixed = pool(effects, 0);
  const q = fixed.squares(1);
  const restrictedScore = (tau2: number): number => {
    const { squares, trace } = pool(effects, tau2);
    return squares(2) - trace;
  };
  let tau2 = 0;
  if (df > 0) tau2 = method === 'DL' ? Math.max(0, (q - df) / fixed.trace) : solveFalling(restrictedScore, 0, 0);
  const { estimate, total } = pool(effects, tau2);
  const standardError = 1 / Math.sqrt(total);
  const margin = normalQuantile(0.975) * standardError;
  return {
    estimate,
    standardError,
    lower: estimate - margin,
    upper: estimate + margin,
    p: 2 * normalTail(Math.abs(estimate) / standardError),
    tau2,
    q,
    qP: df > 0 ? chiSquareTail(q, df) : 1,
    i2: tau2 > 0 ? (100 * tau2) / (tau2 + df / fixed.trace) : 0,
  };
}
