import type { JobOptions } from '@beliefspace/core';
import {
  addScaled,
  asMatrix,
  choleskySolve,
  clamp,
  crossProducts,
  type Random,
  sum,
  transposeMultiply,
} from '@beliefspace/stats';
import { convergence } from '../model/convergence.js';
import { FitFailure, factorise } from '../model/failure.js';
import { chanceOf, findGaps, sweep } from './gibbs.js';

/** Rows of 0 and 1, with NaN in the gaps, and a weight for each. */
export interface BinaryTable {
  size: number;
  values: Float64Array;
  weights: Float64Array;
}

/** Each item's logistic regression on all others, among those who answered it. */
export interface Nodewise {
  /** A row for each item, with its intercept on the diagonal. */
  slopes: Float64Array;
  /** What each answer weighs in its item's regression: less where its row has gaps, and zero in a gap. */
  weights: Float64Array;
  /** The table with each gap at its chance of a 1, and with each gap at a draw. */
  expected: Float64Array;
  drawn: Float64Array;
  /** The weight times the answer less its chance, and zero in the gaps. */
  residuals: Float64Array;
}

/** A normal prior with a standard deviation of 2 keeps a slope finite where two answers never occur together. */
const PRIOR_PRECISION = 1 / 4;

const ROWS_AT_ONCE = 512;
const LONGEST_STEP = 2;
const TOLERANCE = 1e-4;
const MAX_ROUNDS = 100;
const STAGE = 'Fitting the Ising model';

/** X' V X plus the prior, for one item's regression. `spread` gives V. */
export function informationOf(
  rows: Float64Array,
  size: number,
  item: number,
  spread: (start: number) => number,
): Float64Array {
  const information = new Float64Array(size * size);
  const [design, spreads] = [new Float64Array(ROWS_AT_ONCE * size), new Float64Array(ROWS_AT_ONCE)];
  for (let start = 0; start < rows.length; ) {
    let count = 0;
    for (; start < rows.length && count < ROWS_AT_ONCE; start += size) {
      spreads[count] = spread(start);
      if (spreads[count] === 0) continue;
      for (let j = 0; j < size; j++) design[count * size + j] = rows[start + j];
      design[count++ * size + item] = 1;
    }
    addScaled(information, crossProducts(design.subarray(0, count * size), size, spreads.subarray(0, count)), 1);
  }
  for (let j = 0; j < size; j++) if (j !== item) information[j * size + j] += PRIOR_PRECISION;
  return information;
}

/** Of the other items, the share that goes with an answer. Filling in gaps converges at about this rate. */
function coverage({ size, values }: BinaryTable): number {
  let [answers, pairs] = [0, 0];
  for (let start = 0; start < values.length; start += size) {
    let count = 0;
    for (let at = start; at < start + size; at++) if (!Number.isNaN(values[at])) count++;
    answers += count;
    pairs += count * (count - 1);
  }
  return pairs / (answers * (size - 1));
}

/** Each item's weighted share of ones. */
export function sharesOf({ size, values, weights }: BinaryTable): Float64Array {
  const [ones, counts] = [new Float64Array(size), new Float64Array(size)];
  for (let row = 0, at = 0; row < weights.length; row++) {
    for (let item = 0; item < size; item++, at++) {
      if (Number.isNaN(values[at])) continue;
      ones[item] += weights[row] * values[at];
      counts[item] += weights[row];
    }
  }
  return ones.map((total, item) => total / counts[item]);
}

/** The regressions under way, on the table with its gaps drawn. */
class Regressions {
  readonly slopes: Float64Array;
  readonly drawn: Float64Array;
  /** For an answer, its fitted chance of a 1; for a gap, that of its last draw. */
  readonly chances: Float64Array;
  readonly residuals: Float64Array;
  /** The weight times p (1 - p), and zero in the gaps. */
  readonly spreads: Float64Array;
  readonly cells: ReturnType<typeof findGaps>;
  private readonly factors: Float64Array[] = [];

  constructor(private readonly table: BinaryTable) {
    const { size, values } = table;
    this.slopes = new Float64Array(size * size);
    for (const [item, share] of sharesOf(table).entries()) {
      if (!(share > 0 && share < 1)) throw new FitFailure('dependent', item);
      this.slopes[item * size + item] = Math.log(share / (1 - share));
    }
    this.cells = findGaps(values);
    this.drawn = values.map((value) => value || 0);
    [this.chances, this.residuals, this.spreads] = [0, 1, 2].map(() => new Float64Array(values.length));
  }

  /** Brings the answers' chances up to date, and gives the sum of each item's residuals. */
  private evaluate(): Float64Array {
    const { slopes, drawn, chances, residuals, spreads } = this;
    const { size, weights } = this.table;
    const { answers } = this.cells;
    const totals = new Float64Array(size);
    for (let k = 0; k < answers.length; k++) {
      const at = answers[k];
      const item = at % size;
      const weight = weights[(at - item) / size];
      const chance = chanceOf(slopes, size, drawn, at - item, item);
      chances[at] = chance;
      residuals[at] = weight * (drawn[at] - chance);
      spreads[at] = weight * chance * (1 - chance);
      totals[item] += residuals[at];
    }
    return totals;
  }

  /** One Newton step for every item, on the last information unless `renew`. Gives the longest change, and its item. */
  step(renew: boolean): { longest: number; item: number } {
    const { slopes, drawn, residuals, spreads } = this;
    const { size } = this.table;
    const totals = this.evaluate();
    const gradients = transposeMultiply(asMatrix(residuals, size), asMatrix(drawn, size)).values;
    let slowest = { longest: 0, item: 0 };
    for (let item = 0; item < size; item++) {
      if (renew)
        this.factors[item] = factorise(
          informationOf(drawn, size, item, (start) => spreads[start + item]),
          size,
        );
      const step = gradients.subarray(item * size, (item + 1) * size);
      for (let j = 0; j < size; j++) step[j] -= PRIOR_PRECISION * slopes[item * size + j];
      step[item] = totals[item];
      const longest = Math.max(...choleskySolve(this.factors[item], size, step).map(Math.abs));
      for (let j = 0; j < size; j++) slopes[item * size + j] += step[j] * Math.min(1, LONGEST_STEP / longest);
      if (longest > slowest.longest) slowest = { longest, item };
    }
    return slowest;
  }
}

function fitComplete(table: BinaryTable, job: JobOptions): Nodewise {
  const fit = new Regressions(table);
  const report = convergence(STAGE, TOLERANCE, job);
  for (let round = 0; ; round++) {
    const { longest, item } = fit.step(true);
    report(longest);
    if (longest < TOLERANCE) break;
    if (round === MAX_ROUNDS) throw new FitFailure('no convergence', item);
  }
  const { slopes, drawn, residuals } = fit;
  const weights = drawn.map((_, at) => table.weights[Math.floor(at / table.size)]);
  return { slopes, weights, expected: drawn, drawn, residuals };
}

/**
 * Stochastic EM: each round draws the gaps from the regressions and takes a Newton step, and the later rounds are
 * averaged. Gaps blur an answer's chance p, which leaves it the share (mean(p (1 - p)) / (mean(p) (1 - mean(p))))^2 of its
 * information.
 */
function fitIncomplete(table: BinaryTable, random: Random, { onProgress, signal }: JobOptions): Nodewise {
  const { size, values, weights } = table;
  const fit = new Regressions(table);
  const rate = coverage(table);
  const burnIn = Math.ceil(clamp(4 + 4 / rate, 9, 60));
  const rounds = Math.ceil(clamp((30 * (1 - rate)) / rate, 8, 60));
  const slopes = new Float64Array(size * size);
  const [chances, spreads] = [new Float64Array(values.length), new Float64Array(values.length)];
  for (let round = 0; round < burnIn + rounds; round++) {
    sweep(fit.slopes, size, fit.drawn, fit.cells.gaps, fit.chances, random);
    fit.step(round < burnIn && (round & (round + 1)) === 0);
    signal?.throwIfAborted();
    onProgress?.({ stage: STAGE, done: round + 1, total: burnIn + rounds });
    if (round < burnIn) continue;
    addScaled(slopes, fit.slopes, 1 / rounds);
    addScaled(chances, fit.chances, 1 / rounds);
    addScaled(spreads, fit.spreads, 1 / rounds);
  }
  const { drawn, residuals } = fit;
  const expected = values.map((value, at) => (Number.isNaN(value) ? chances[at] : value));
  const own = new Float64Array(values.length);
  for (let row = 0, at = 0; row < weights.length; row++) {
    for (let item = 0; item < size; item++, at++) {
      if (Number.isNaN(values[at])) continue;
      residuals[at] = weights[row] * (values[at] - chances[at]);
      own[at] = weights[row] * (spreads[at] / (weights[row] * chances[at] * (1 - chances[at])) || 1) ** 2;
    }
  }
  return { slopes, weights: own, expected, drawn, residuals };
}

export function fitNodewise(table: BinaryTable, random: Random, job: JobOptions = {}): Nodewise {
  return Number.isNaN(sum(table.values)) ? fitIncomplete(table, random, job) : fitComplete(table, job);
}
