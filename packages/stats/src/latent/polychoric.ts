import { normalQuantile } from '../inference/distributions.js';
import { InputError } from '../input-error.js';
import { range } from '../range.js';
import { sum } from '../summary.js';
import { LEAST_CHANCE, maximiseCorrelation } from './maximise.js';

/** A graded variable as a cut normal one. Both lists have an entry for each cut between two answers. */
export interface Thresholds {
  /** The share below the cut. */
  shares: Float64Array;
  cuts: Float64Array;
}

/** The thresholds that give each answer its share of the counts. An answer that nobody gave has no width. */
export function thresholdsOf(counts: ArrayLike<number>): Thresholds {
  const total = sum(counts);
  let below = 0;
  const shares = new Float64Array(counts.length - 1).map((_, k) => {
    below += counts[k];
    return below / total;
  });
  return { shares, cuts: shares.map((share) => normalQuantile(Math.min(1 - 1e-15, Math.max(1e-15, share)))) };
}

// Gauss-Legendre on [-1, 1].
const NODES = [0.2386191860831969, 0.6612093864662645, 0.932469514203152].flatMap((node) => [-node, node]);
const WEIGHTS = [0.467913934572691, 0.3607615730481386, 0.1713244923791704].flatMap((weight) => [weight, weight]);

/**
 * Adds `factor` times the slope in the angle of P(X < h, Y < k) at each crossing of two cuts, which is
 * exp(-(h^2 + k^2 - 2 h k sin) / (2 cos^2)) / 2 pi (Plackett, 1954). `grid` has a border around the crossings.
 */
function addSlopes(grid: Float64Array, rows: Float64Array, columns: Float64Array, angle: number, factor: number): void {
  const sine = Math.sin(angle);
  const scale = -0.5 / (1 - sine * sine);
  const share = factor / (2 * Math.PI);
  for (let a = 0; a < rows.length; a++) {
    const h = rows[a];
    for (let b = 0, at = (a + 1) * (columns.length + 2) + 1; b < columns.length; b++, at++) {
      const k = columns[b];
      grid[at] += share * Math.exp(scale * (h * h + k * (k - 2 * sine * h)));
    }
  }
}

/** Half a count moves into the one empty cell of a two-by-two table, keeping the margins, as in lavaan. */
function fillEmptyCell(table: Float64Array): Float64Array {
  if (table.length !== 4 || table.filter((count) => count === 0).length !== 1) return table;
  const shift = table[0] * table[3] === 0 ? 0.5 : -0.5;
  return table.map((count, cell) => Math.max(0, count + (cell % 3 ? -shift : shift)));
}

/** Pearson's correlation in a table of counts, whose rows and columns have these scores. NaN if either is constant. */
export function tableCorrelation(counts: Float64Array, rows: ArrayLike<number>, columns: ArrayLike<number>): number {
  let [n, x, y, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
  for (let a = 0, at = 0; a < rows.length; a++) {
    for (let b = 0; b < columns.length; b++) {
      const count = counts[at++];
      n += count;
      x += count * rows[a];
      y += count * columns[b];
      xx += count * rows[a] ** 2;
      yy += count * columns[b] ** 2;
      xy += count * rows[a] * columns[b];
    }
  }
  const [across, down] = [n * xx - x * x, n * yy - y * y];
  return across > 1e-12 * n * xx && down > 1e-12 * n * yy ? (n * xy - x * y) / Math.sqrt(across * down) : Number.NaN;
}

/**
 * The correlation of the normal variables behind two graded ones, by Olsson's (1979) two steps: maximum likelihood given
 * the thresholds. `counts` is their table in row order. NaN if either is constant in it.
 */
export function polychoric(counts: Float64Array, rows: Thresholds, columns: Thresholds): number {
  const [height, width] = [rows.cuts.length + 1, columns.cuts.length + 1];
  if (counts.length !== height * width)
    throw new InputError(`A table of ${height} by ${width} answers cannot have ${counts.length} counts.`);
  // Grading weakens a correlation by about this much.
  const start = 1.15 * tableCorrelation(counts, range(height), range(width));
  if (Number.isNaN(start)) return start;
  const table = fillEmptyCell(counts);
  const total = sum(table);
  const stride = width + 1;
  const below = new Float64Array((height + 1) * stride);
  const slopes = new Float64Array(below.length);
  for (let a = 0; a < height; a++) {
    for (let b = 0; b < width; b++)
      below[(a + 1) * stride + b + 1] = (a + 1 < height ? rows.shares[a] : 1) * (b + 1 < width ? columns.shares[b] : 1);
  }
  const cell = (grid: Float64Array, at: number): number =>
    grid[at + stride + 1] - grid[at + stride] - grid[at + 1] + grid[at];
  let reached = 0;
  return maximiseCorrelation((angle) => {
    // The chances are carried on from the last angle, in steps that shorten where the slopes get steep.
    while (reached !== angle) {
      const longest = Math.min(0.3, (Math.PI / 2 - Math.abs(reached)) / 4);
      const next = Math.abs(angle - reached) > longest ? reached + Math.sign(angle - reached) * longest : angle;
      const half = (next - reached) / 2;
      for (let k = 0; k < NODES.length; k++)
        addSlopes(below, rows.cuts, columns.cuts, reached + half * (1 + NODES[k]), half * WEIGHTS[k]);
      reached = next;
    }
    addSlopes(slopes.fill(0), rows.cuts, columns.cuts, angle, 1);
    let score = 0;
    let information = 0;
    for (let a = 0; a < height; a++) {
      for (let b = 0; b < width; b++) {
        const chance = cell(below, a * stride + b);
        const slope = chance > LEAST_CHANCE ? cell(slopes, a * stride + b) / chance : -100 * angle;
        score += table[a * width + b] * slope;
        information += total * Math.max(0, chance) * slope * slope;
      }
    }
    return { score, information };
  }, start);
}
