import { addRows } from '@beliefspace/stats';
import { FitFailure } from './failure.js';

const MAX_SWEEPS = 20_000;

/** After steps below this, one pass over an item is enough: the next sweep continues it. */
const ROUGH = 0.003;

/** A solution of the graphical lasso: its covariance and, in each row of `slopes`, one item's regression on the others. */
export interface Lasso {
  lambda: number;
  fitted: Float64Array;
  slopes: Float64Array;
}

/** Solves the graphical lasso by coordinate descent, in place, on a correlation matrix whose diagonal is not penalised. */
export function descend(
  { lambda, fitted, slopes }: Lasso,
  sample: Float64Array,
  size: number,
  tolerance: number,
): void {
  const column = new Float64Array(size);
  const rows = new Int32Array(size + 3);
  const amounts = new Float64Array(size + 3);
  for (let sweep = 0, largest = 1, slowest = 0; largest > tolerance; sweep++) {
    if (sweep === MAX_SWEEPS) throw new FitFailure('no convergence', slowest);
    largest = 0;
    for (let item = 0; item < size; item++) {
      const row = item * size;
      let count = 0;
      for (let k = 0; k < size; k++) {
        column[k] = 0;
        if (slopes[row + k] === 0) continue;
        rows[count] = k * size;
        amounts[count++] = slopes[row + k];
      }
      addRows(column, fitted, rows, amounts, count);
      for (let pass = 0, moved = 1; moved > ROUGH && pass < MAX_SWEEPS; pass++) {
        moved = 0;
        count = 0;
        for (let k = 0; k < size; k++) {
          if (k === item) continue;
          let free = sample[row + k] - column[k] + slopes[row + k];
          if (slopes[row + k] === 0 && Math.abs(free) <= lambda) continue;
          for (let a = 0; a < count; a++) free -= amounts[a] * fitted[rows[a] + k];
          const slope = free > lambda ? free - lambda : free < -lambda ? free + lambda : 0;
          const step = slope - slopes[row + k];
          slopes[row + k] = slope;
          rows[count] = k * size;
          amounts[count++] = step;
          if (Math.abs(step) > moved) moved = Math.abs(step);
        }
        addRows(column, fitted, rows, amounts, count);
        if (moved > largest) {
          largest = moved;
          slowest = item;
        }
      }
      column[item] = 1;
      for (let k = 0; k < size; k++) {
        const change = Math.abs(column[k] - fitted[row + k]);
        if (change > largest) largest = change;
        fitted[row + k] = fitted[k * size + item] = column[k];
      }
    }
  }
}

/** The lasso's precision matrix, made symmetric. */
export function precisionOf({ fitted, slopes }: Lasso, size: number): Float64Array {
  const precision = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    let residual = 1;
    for (let k = 0; k < size; k++) residual -= fitted[i * size + k] * slopes[i * size + k];
    const half = 0.5 / residual;
    for (let k = 0; k < size; k++) {
      precision[i * size + k] -= half * slopes[i * size + k];
      precision[k * size + i] -= half * slopes[i * size + k];
    }
    precision[i * size + i] = 1 / residual;
  }
  return precision;
}
