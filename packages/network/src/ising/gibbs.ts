import { dotAt, type Random, sigmoid } from '@beliefspace/stats';

// Row i of `slopes` is item i's logistic regression on the others, with its intercept on the diagonal.

/** The log odds of a 1 on an item, given the rest of the row that starts at `start`. */
export function logOddsOf(slopes: Float64Array, size: number, rows: Float64Array, start: number, item: number): number {
  return dotAt(slopes, item * size, rows, start, size) + slopes[item * size + item] * (1 - rows[start + item]);
}

export function chanceOf(slopes: Float64Array, size: number, rows: Float64Array, start: number, item: number): number {
  return sigmoid(logOddsOf(slopes, size, rows, start, item));
}

/** Draws each cell anew given the rest of its row, or only the gaps of `given`. `chances` gets the chance of each draw. */
export function sweep(
  slopes: Float64Array,
  size: number,
  rows: Float64Array,
  chances: Float64Array,
  random: Random,
  given?: Float64Array,
): void {
  for (let start = 0; start < rows.length; start += size) {
    for (let item = 0, at = start; item < size; item++, at++) {
      if (given && !Number.isNaN(given[at])) continue;
      chances[at] = chanceOf(slopes, size, rows, start, item);
      rows[at] = random.uniform() < chances[at] ? 1 : 0;
    }
  }
}
