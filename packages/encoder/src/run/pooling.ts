import { createVectors, type Vectors, vectorAt } from '@beliefspace/core';

/** The share of the token at `place` when the tokens from `start` up to `end` are pooled. */
const SHARES = {
  cls: (place: number, start: number) => Number(place === start),
  max: undefined,
  mean: (_: number, start: number, end: number) => 1 / (end - start),
  mean_sqrt_len_tokens: (_: number, start: number, end: number) => 1 / Math.sqrt(end - start),
  weightedmean: (place: number, start: number, end: number) => (2 * (place + 1)) / ((end - start) * (start + end + 1)),
  lasttoken: (place: number, _: number, end: number) => Number(place === end - 1),
};

export type PoolingMode = keyof typeof SHARES;

/** In the order in which sentence-transformers sets them side by side. */
export const POOLING_MODES = Object.keys(SHARES) as PoolingMode[];

/** One vector from a text's token vectors, leaving out the first `skipped`. */
export function pool(tokens: Vectors, modes: readonly PoolingMode[], skipped = 0): Float32Array {
  const { count, dimensions } = tokens;
  const pooled = new Float32Array(modes.length * dimensions);
  const start = Math.min(skipped, count - 1);
  modes.forEach((mode, index) => {
    const part = pooled.subarray(index * dimensions, (index + 1) * dimensions);
    if (mode === 'max') part.fill(-Infinity);
    for (let place = start; place < count; place++) {
      const [token, share] = [vectorAt(tokens, place), SHARES[mode]?.(place, start, count)];
      if (share === undefined) for (let i = 0; i < dimensions; i++) part[i] = Math.max(part[i], token[i]);
      else if (share > 0) for (let i = 0; i < dimensions; i++) part[i] += share * token[i];
    }
  });
  return pooled;
}

/** One row or more, all of one length, as a matrix. */
export function stack(rows: readonly Float32Array[]): Vectors {
  const vectors = createVectors(rows.length, rows[0].length);
  for (const [index, row] of rows.entries()) vectorAt(vectors, index).set(row);
  return vectors;
}
