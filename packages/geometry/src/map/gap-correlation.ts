import { createVectors, type Vectors } from '@beliefspace/core';
import { createRandom, pearson } from '@beliefspace/stats';
import type { GroupAgreement } from './agreement.js';
import type { Polarization } from './polarization.js';

/** Pearson's r, over issues, between the gap in groups' votes and each distance between the sides. */
export interface GapCorrelation {
  issues: number;
  euclidean: number;
  cosine: number;
  adjusted: number;
}

/** Null where fewer than five issues have both a gap and a distance. */
export function gapCorrelation(distances: readonly Polarization[], { issues }: GroupAgreement): GapCorrelation | null {
  const gapOf = new Map(issues.map(({ issue, gap }) => [issue, gap]));
  const shared = distances.filter(({ issue }) => gapOf.has(issue));
  if (shared.length < 5) return null;
  const gaps = shared.map(({ issue }) => gapOf.get(issue) ?? Number.NaN);
  const [euclidean, cosine, adjusted] = (['euclidean', 'cosine', 'adjusted'] as const).map((measure) =>
    pearson(
      gaps,
      shared.map((row) => row[measure]),
    ),
  );
  return { issues: shared.length, euclidean, cosine, adjusted };
}

/** Standard normal vectors: a space that knows nothing, to show what the votes give by themselves. */
export function randomVectors(count: number, dimensions: number, seed: number): Vectors {
  const random = createRandom(seed);
  const vectors = createVectors(count, dimensions);
  for (let i = 0; i < vectors.values.length; i++) vectors.values[i] = random.normal();
  return vectors;
}
