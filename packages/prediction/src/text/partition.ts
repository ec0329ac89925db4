import { selectVectors, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, dot } from '@beliefspace/stats';
import { centroid, directions } from './features.js';

/** Of the power method. The direction need not be exact. */
const TURNS = 6;

/** Where each vector lies along the first principal component. */
function principalScores(vectors: Vectors): number[] {
  const units = directions(vectors, centroid(vectors));
  const rows = Array.from({ length: units.count }, (_, row) => vectorAt(units, row));
  let scores = rows.map((row) => dot(row, rows[0]));
  for (let turn = 0; turn < TURNS; turn++) {
    const axis = new Float32Array(units.dimensions);
    for (const [i, row] of rows.entries()) addScaled(axis, row, scores[i] / rows.length);
    scores = rows.map((row) => dot(row, axis));
  }
  return scores;
}

/** Divides these rows of `vectors` into the fewest equal parts of at most `limit`, and keeps similar ones together. */
export function partition(vectors: Vectors, rows: readonly number[], limit: number): number[][] {
  const parts = Math.ceil(rows.length / limit);
  if (parts <= 1) return [[...rows]];
  const scores = principalScores(selectVectors(vectors, rows));
  const sorted = [...rows.keys()].sort((a, b) => scores[a] - scores[b]).map((i) => rows[i]);
  const cut = Math.round((rows.length * (parts >> 1)) / parts);
  return [sorted.slice(0, cut), sorted.slice(cut)].flatMap((half) => partition(vectors, half, limit));
}
