import { createVectors, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, sum } from '@beliefspace/stats';
import { type PrincipalComponents, principalComponents } from '../pca.js';

/** Beliefs on their first four principal components. */
export interface BeliefLayout {
  scores: Vectors;
  /** Each component's share of the variance. */
  explained: number[];
}

/** Centred coordinates for finding neighbours: all of them or, in a large space, the leading components. */
export interface CompactBeliefs {
  vectors: Vectors;
  /** The share of the variance that they keep. */
  explained: number;
}

const COMPONENTS = 4;
/** A page can carry this many coordinates and still open at once. */
const COMPACT_VALUES = 7_680_000;

function layoutOf({ scores, variances, totalVariance }: PrincipalComponents): BeliefLayout {
  // At least two columns, so that even a space of one dimension can be drawn.
  const leading = createVectors(scores.count, Math.max(2, Math.min(COMPONENTS, scores.dimensions)));
  for (let i = 0; i < scores.count; i++) vectorAt(leading, i).set(vectorAt(scores, i).subarray(0, COMPONENTS));
  const explained = Array.from({ length: leading.dimensions }, (_, c) => variances[c] / totalVariance || 0);
  return { scores: leading, explained };
}

export const layOut = (beliefs: Vectors): BeliefLayout => layoutOf(principalComponents(beliefs, COMPONENTS));

/** The layout and the compact coordinates, from one analysis. */
export function reduceBeliefs(beliefs: Vectors): { layout: BeliefLayout; compact: CompactBeliefs } {
  const room = Math.floor(COMPACT_VALUES / beliefs.count);
  if (room < beliefs.dimensions) {
    const pca = principalComponents(beliefs, Math.max(COMPONENTS, Math.min(room, 64)));
    return {
      layout: layoutOf(pca),
      compact: { vectors: pca.scores, explained: sum(pca.variances) / pca.totalVariance },
    };
  }
  const pca = principalComponents(beliefs, COMPONENTS);
  const vectors = { ...beliefs, values: beliefs.values.slice() };
  for (let i = 0; i < vectors.count; i++) addScaled(vectorAt(vectors, i), pca.mean, -1);
  return { layout: layoutOf(pca), compact: { vectors, explained: 1 } };
}
