import { checkSorted } from './check.js';
import { createRandom } from './random.js';

/** The indices of the corners of the lower (`side` 1) or upper (-1) convex hull of the points (x[i], i). */
function hull(x: ArrayLike<number>, low: number, high: number, side: number): number[] {
  const corners: number[] = [];
  for (let i = low; i <= high; i++) {
    while (corners.length > 1) {
      const a = corners[corners.length - 2];
      const b = corners[corners.length - 1];
      if (side * ((x[b] - x[a]) * (i - a) - (b - a) * (x[i] - x[a])) > 0) break;
      corners.pop();
    }
    corners.push(i);
  }
  return corners;
}

/** Writes the hull's height at each of its points into `heights`. */
function trace(x: ArrayLike<number>, corners: readonly number[], heights: Float64Array): void {
  for (let corner = 1; corner < corners.length; corner++) {
    const a = corners[corner - 1];
    const b = corners[corner];
    for (let i = a; i <= b; i++) heights[i] = x[b] === x[a] ? i : a + ((b - a) * (x[i] - x[a])) / (x[b] - x[a]);
  }
}

/**
 * The dip of values sorted upwards (Hartigan and Hartigan 1985): the largest gap between their distribution function
 * and the closest one with a single mode. It runs from 1 / 2n to 0.25, which two equal, tight clusters reach.
 */
export function dip(sorted: ArrayLike<number>): number {
  checkSorted(sorted);
  const below = new Float64Array(sorted.length);
  const above = new Float64Array(sorted.length);
  let steps = 1;
  // Narrow the interval that holds the mode. Left of it the fit is the lower hull, right of it the upper hull.
  for (let low = 0, high = sorted.length - 1; sorted[low] < sorted[high]; ) {
    const lower = hull(sorted, low, high, 1);
    const upper = hull(sorted, low, high, -1);
    trace(sorted, lower, below);
    trace(sorted, upper, above);
    const gap = (i: number): number => above[i] + 1 - below[i];
    const widest = [...lower, ...upper].reduce((best, i) => (gap(i) > gap(best) ? i : best));
    if (gap(widest) <= steps) break;
    const from = lower.findLast((i) => i <= widest) ?? low;
    const to = upper.find((i) => i >= widest) ?? high;
    for (let i = low; i <= from; i++) steps = Math.max(steps, i + 1 - below[i]);
    for (let i = to; i <= high; i++) steps = Math.max(steps, above[i] + 1 - i);
    [low, high] = [from, to];
  }
  return steps / (2 * sorted.length);
}

// Beyond this size, sqrt(n) times the dip hardly changes its distribution.
const LARGEST_SIMULATED = 1000;

/** The share of `draws` seeded uniform samples of this size, and this one, whose dip is at least `observed`. */
export function dipPValue(observed: number, count: number, seed: number, draws = 999): number {
  const random = createRandom(seed);
  const sample = new Float64Array(Math.min(count, LARGEST_SIMULATED));
  const threshold = observed * Math.sqrt(count / sample.length);
  let reached = 1;
  for (let draw = 0; draw < draws; draw++) {
    // Sums of exponential steps are sorted uniform values, up to a scale that the dip ignores.
    for (let i = 0, total = 0; i < sample.length; i++) sample[i] = total -= Math.log(1 - random.uniform());
    if (dip(sample) >= threshold) reached++;
  }
  return reached / (draws + 1);
}
