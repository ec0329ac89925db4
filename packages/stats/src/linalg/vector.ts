import { checkSameLength } from '../check.js';
import type { Floats } from './matrix.js';

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  checkSameLength(a, b, 'The vectors');
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Adds `factor` times `source` to `target`, in place. */
export function addScaled(target: Floats, source: ArrayLike<number>, factor: number): void {
  checkSameLength(target, source, 'The vectors');
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

/** The sum of a[i + k] * b[j + k] over k < count. Four sums keep the processor's adders busy. */
export function dotAt(a: Float64Array, i: number, b: Float64Array, j: number, count: number): number {
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  let k = 0;
  for (; k + 3 < count; k += 4) {
    s0 += a[i + k] * b[j + k];
    s1 += a[i + k + 1] * b[j + k + 1];
    s2 += a[i + k + 2] * b[j + k + 2];
    s3 += a[i + k + 3] * b[j + k + 3];
  }
  for (; k < count; k++) s0 += a[i + k] * b[j + k];
  return s0 + s1 + s2 + s3;
}

export function euclideanDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  checkSameLength(a, b, 'The vectors');
  let total = 0;
  for (let i = 0; i < a.length; i++) {
    const gap = a[i] - b[i];
    total += gap * gap;
  }
  return Math.sqrt(total);
}

/** One minus the cosine of the angle between two vectors. */
export function cosineDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return 1 - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}
