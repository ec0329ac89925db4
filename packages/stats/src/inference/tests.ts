import { checkSameLength } from '../check.js';
import { mean, pearson, variance } from '../summary.js';
import { normalQuantile, tQuantile, tTail } from './distributions.js';

/** An estimate with its 95% interval and the two-sided p-value against zero. */
export interface TTest {
  estimate: number;
  lower: number;
  upper: number;
  t: number;
  df: number;
  p: number;
}

/** The t test of an estimate with a known standard error. */
export function tTest(estimate: number, standardError: number, df: number): TTest {
  const t = estimate / standardError;
  const margin = tQuantile(0.975, df) * standardError;
  return { estimate, lower: estimate - margin, upper: estimate + margin, t, df, p: 2 * tTail(Math.abs(t), df) };
}

/** Welch's test of mean(x) - mean(y), which allows unequal variances. NaN where both sides are constant. */
export function welchTest(x: ArrayLike<number>, y: ArrayLike<number>): TTest {
  const a = variance(x) / x.length;
  const b = variance(y) / y.length;
  const df = (a + b) ** 2 / (a ** 2 / (x.length - 1) + b ** 2 / (y.length - 1));
  return tTest(mean(x) - mean(y), Math.sqrt(a + b), df);
}

export interface CorrelationTest {
  r: number;
  n: number;
  /** The 95% interval, by Fisher's z. */
  lower: number;
  upper: number;
  /** Two-sided, by t with n - 2 degrees of freedom. */
  p: number;
}

/** Tests Pearson's r as R's `cor.test` does. Null for fewer than four pairs or a constant side. */
export function correlationTest(x: ArrayLike<number>, y: ArrayLike<number>): CorrelationTest | null {
  checkSameLength(x, y);
  const n = x.length;
  const varies = (values: ArrayLike<number>): boolean => Array.from(values).some((value) => value !== values[0]);
  if (n < 4 || !varies(x) || !varies(y)) return null;
  const r = Math.max(-1, Math.min(1, pearson(x, y)));
  const margin = normalQuantile(0.975) / Math.sqrt(n - 3);
  const p = 2 * tTail(Math.abs(r) * Math.sqrt((n - 2) / (1 - r * r)), n - 2);
  return { r, n, lower: Math.tanh(Math.atanh(r) - margin), upper: Math.tanh(Math.atanh(r) + margin), p };
}

/** Cronbach's alpha of the columns: k / (k - 1) x (1 - the sum of their variances / the variance of their sum). */
export function cronbachAlpha(columns: readonly ArrayLike<number>[]): number {
  for (const column of columns) checkSameLength(column, columns[0], 'The columns');
  const totals = Array.from(columns[0], (_, row) => columns.reduce((total, column) => total + column[row], 0));
  const own = columns.reduce((total, column) => total + variance(column), 0);
  return (columns.length / (columns.length - 1)) * (1 - own / variance(totals));
}

/** Holm's adjusted p-values, which hold the chance of any false alarm in a family of tests, as R's `p.adjust`. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, k] of [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]).entries())
    adjusted[k] = floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[k]));
  return adjusted;
}
