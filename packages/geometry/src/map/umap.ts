import { createVectors, InputError, selectVectors, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, createRandom, range, shuffle, sum } from '@beliefspace/stats';
import { forEachNeighbourhood } from './neighbours.js';

export interface UmapLayout {
  /** Two coordinates for every vector. */
  points: Vectors;
  /** How many vectors UMAP itself placed. Each other one stands among its nearest of those. */
  fitted: number;
}

const ANCHORS = 3;

/**
 * A UMAP layout (McInnes, Healy and Melville 2018) of centred vectors, from exact neighbours. UMAP is fitted to at most
 * `limit` of them, drawn at random, so that the time grows only in step with their number.
 */
export async function umapLayout(
  vectors: Vectors,
  { seed = 1, limit = 2500, neighbours = 15, epochs = 200 } = {},
): Promise<UmapLayout> {
  if (Math.min(vectors.count, limit) < 4) throw new InputError('UMAP needs at least four vectors.');
  const { UMAP } = await import('umap-js');
  const random = createRandom(seed);
  const chosen = shuffle(range(vectors.count), random).slice(0, limit);
  const sample = selectVectors(vectors, chosen);
  const nNeighbors = Math.min(neighbours, sample.count - 1);
  const indices: number[][] = [];
  const distances: number[][] = [];
  forEachNeighbourhood(sample, sample, nNeighbors, (nearest, query) => {
    // umap-js expects each point to come first in its own list, at exactly zero.
    const others = nearest.filter(({ belief }) => belief !== query).slice(0, nNeighbors - 1);
    indices.push([query, ...others.map(({ belief }) => belief)]);
    distances.push([0, ...others.map(({ distance }) => distance)]);
  });
  const umap = new UMAP({ nNeighbors, nEpochs: epochs, random: random.uniform });
  umap.setPrecomputedKNN(indices, distances);
  // Given the neighbours, umap-js reads nothing of the data but its length.
  const fitted = umap.fit(indices);

  const points = createVectors(vectors.count, 2);
  if (vectors.count > limit) {
    forEachNeighbourhood(vectors, sample, ANCHORS, (nearest, query) => {
      const weights = nearest.map(({ distance }) => 1 / (distance * distance + 1e-12));
      const total = sum(weights);
      for (const [i, { belief }] of nearest.entries())
        addScaled(vectorAt(points, query), fitted[belief], weights[i] / total);
    });
  }
  for (const [i, index] of chosen.entries()) vectorAt(points, index).set(fitted[i]);
  return { points, fitted: sample.count };
}
