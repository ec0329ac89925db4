import {
  backSolve,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  crossProducts,
  dotAt,
  type Moments,
  type Random,
} from '@beliefspace/stats';
import { factorise } from '../model/failure.js';

export type Normal = Pick<Moments, 'mean' | 'covariance'>;

/** A table with gaps, arranged for the E-step. */
export interface Incomplete {
  size: number;
  /** Zero in the gaps. */
  values: Float64Array;
  /** The rows that have gaps, by the columns in which they have them. */
  patterns: { gaps: Int32Array; rows: number[] }[];
  weights?: ArrayLike<number>;
  /** The weighted sums over `values`, which no iteration changes. */
  known: { count: number; sums: Float64Array; products: Float64Array };
}

/** Arranges a table in which NaN marks a gap. */
export function arrangeGaps(table: Float64Array, size: number, weights?: ArrayLike<number>): Incomplete {
  const values = table.slice();
  const patterns = new Map<string, { gaps: Int32Array; rows: number[] }>();
  const sums = new Float64Array(size);
  let count = 0;
  for (let row = 0; row * size < table.length; row++) {
    const weight = weights ? weights[row] : 1;
    const gaps: number[] = [];
    for (let i = 0; i < size; i++) {
      if (Number.isNaN(table[row * size + i])) gaps.push(i);
      else sums[i] += weight * table[row * size + i];
    }
    for (const gap of gaps) values[row * size + gap] = 0;
    count += weight;
    if (gaps.length === 0 || weight === 0) continue;
    const key = String.fromCharCode(...gaps);
    if (!patterns.has(key)) patterns.set(key, { gaps: Int32Array.from(gaps), rows: [] });
    patterns.get(key)?.rows.push(row);
  }
  const known = { count, sums, products: crossProducts(values, size, weights) };
  return { size, values, patterns: [...patterns.values()], weights, known };
}

export interface Expectation extends Moments {
  /** The part of `covariance` that is the gaps' spread around their expected values. */
  uncertainty: Float64Array;
  /** Of the observed values, under the model. */
  logLikelihood: number;
}

/**
 * The expected moments of the whole table under a normal model. With K the precision, a row's gaps m have covariance
 * K_mm^-1 and mean mu_m - K_mm^-1 K_mo (x_o - mu_o), so a row costs its gaps times its width. `filled` receives those
 * means or, given `random`, draws around them.
 */
export function expectMoments(data: Incomplete, model: Normal, filled?: Float64Array, random?: Random): Expectation {
  const { size, values, patterns, weights, known } = data;
  const { count } = known;
  const whole = factorise(model.covariance, size);
  const precision = choleskyInverse(whole, size);
  const pull = choleskySolve(whole, size, model.mean.slice());
  const mean = known.sums.slice();
  const half = new Float64Array(size * size);
  const uncertainty = new Float64Array(size * size);
  const guess = new Float64Array(size);
  let deviance = count * (size * Math.log(2 * Math.PI) + choleskyLogDeterminant(whole, size));
  for (const { gaps, rows } of patterns) {
    const m = gaps.length;
    const block = new Float64Array(m * m);
    for (let a = 0; a < m; a++) for (let b = 0; b <= a; b++) block[a * m + b] = precision[gaps[a] * size + gaps[b]];
    const factor = factorise(block, m);
    // Whoever dropped out has only gaps from some column on.
    let end = size;
    for (let a = m - 1; gaps[a] === end - 1; a--) end--;
    let total = 0;
    for (const row of rows) {
      const weight = weights ? weights[row] : 1;
      const start = row * size;
      total += weight;
      for (let a = 0; a < m; a++) guess[a] = pull[gaps[a]] - dotAt(precision, gaps[a] * size, values, start, end);
      choleskySolve(factor, m, guess);
      for (let a = 0; a < m; a++) {
        const at = gaps[a] * size;
        const share = weight * guess[a];
        mean[gaps[a]] += share;
        for (let j = 0; j < end; j++) half[at + j] += share * values[start + j];
        for (let b = 0; b < a; b++) half[at + gaps[b]] += share * guess[b];
        half[at + gaps[a]] += (share * guess[a]) / 2;
      }
      if (!filled) continue;
      const noise = random && backSolve(factor, m, new Float64Array(m).map(random.normal));
      for (let a = 0; a < m; a++) filled[start + gaps[a]] = guess[a] + (noise?.[a] ?? 0);
    }
    const spread = choleskyInverse(factor, m);
    for (let a = 0; a < m; a++) {
      for (let b = 0; b < m; b++) uncertainty[gaps[a] * size + gaps[b]] += (total * spread[a * m + b]) / count;
    }
    deviance += total * (choleskyLogDeterminant(factor, m) - m * Math.log(2 * Math.PI));
  }
  for (let i = 0; i < size; i++) mean[i] /= count;
  const covariance = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0, at = i * size; j < size; j++, at++) {
      const observed = (known.products[at] + half[at] + half[j * size + i]) / count - mean[i] * mean[j];
      deviance += count * precision[at] * (observed + (mean[i] - model.mean[i]) * (mean[j] - model.mean[j]));
      covariance[at] = observed + uncertainty[at];
    }
  }
  return { count, mean, covariance, uncertainty, logLikelihood: -deviance / 2 };
}
