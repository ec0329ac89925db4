export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function euclideanDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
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

/** Adds `factor` times `source` to `target`, in place. */
export function addScaled(target: Float32Array | Float64Array, source: ArrayLike<number>, factor: number): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}
