import { dotAt, type Random, sigmoid } from '@beliefspace/stats';

// Row i of `slopes` is item i's logistic regression on the others, with its intercept on the diagonal.

/** The log odds of a 1 on an item, given the rest of the row that starts at `start`. */
export function logOddsOf(slopes: Float64Array, size: number, rows: Float64Array, start: number, item: number): number {
  return dotAt(slopes, item * size, rows, start, size) + slopes[item * size + item] * (1 - rows[start + item]);
}

export function chanceOf(slopes: Float64Array, size: number, rows: Float64Array, start: number, item: number): number {
  return sigmoid(logOddsOf(slopes, size, rows, start, item));
}

/** Draws these cells anew, each given the rest of its row. `chances` gets the chance of each draw. */
export function sweep(
  slopes: Float64Array,
  size: number,
  rows: Float64Array,
  cells: Int32Array,
  chances: Float64Array,
  random: Random,
): void {
  for (let k = 0; k < cells.length; k++) {
    const at = cells[k];
    const item = at % size;
    chances[at] = chanceOf(slopes, size, rows, at - item, item);
    rows[at] = Number(random.uniform() < chances[at]);
  }
}

/** The positions of a table's gaps, and those of its answers. */
export function findGaps(values: Float64Array): { gaps: Int32Array; answers: Int32Array } {
  const cells = new Int32Array(values.length);
  let [gaps, answers] = [0, values.length];
  for (let at = 0; at < values.length; at++) cells[Number.isNaN(values[at]) ? gaps++ : --answers] = at;
  return { gaps: cells.subarray(0, gaps), answers: cells.subarray(gaps).reverse() };
}
