import { createVectors, stanceOf, statementOf, type Vectors, vectorAt } from '@beliefspace/core';
import { type AxisEnds, onSide, type VoteMap } from '@beliefspace/groups';
import { addScaled, range, sum } from '@beliefspace/stats';
import { type PrincipalComponents, principalComponents } from '../pca.js';

/** Beliefs on their first four principal components. */
export interface BeliefLayout {
  scores: Vectors;
  /** Each component's share of the variance. */
  explained: number[];
  /** For each component, the most extreme beliefs that someone holds and that do not describe the voter. */
  ends: AxisEnds[];
}

/** Centred coordinates for finding neighbours: all of them or, in a large space, the leading components. */
export interface CompactBeliefs {
  vectors: Vectors;
  /** The share of the variance that they keep. */
  explained: number;
}

const COMPONENTS = 4;
const PER_END = 5;
/** A page can carry this many coordinates and still open at once. */
const COMPACT_VALUES = 7_680_000;

function layoutOf(
  { scores, variances, totalVariance }: PrincipalComponents,
  { tallies, selfDescriptions }: VoteMap,
): BeliefLayout {
  // At least two columns, so that even a space of one dimension can be drawn.
  const leading = createVectors(scores.count, Math.max(2, Math.min(COMPONENTS, scores.dimensions)));
  for (let i = 0; i < scores.count; i++) vectorAt(leading, i).set(vectorAt(scores, i).subarray(0, COMPONENTS));
  const explained = Array.from({ length: leading.dimensions }, (_, c) => variances[c] / totalVariance || 0);
  const aside = new Set(selfDescriptions);
  const held = range(scores.count).filter(
    (b) => !aside.has(statementOf(b)) && onSide(tallies[statementOf(b)], stanceOf(b)) > 0,
  );
  const count = Math.min(PER_END, held.length >> 1);
  const ends = explained.map((_, c) => {
    const along = (belief: number): number => leading.values[belief * leading.dimensions + c];
    const ordered = [...held].sort((a, b) => along(a) - along(b));
    return { low: ordered.slice(0, count), high: ordered.reverse().slice(0, count) };
  });
  return { scores: leading, explained, ends };
}

export const layOut = (beliefs: Vectors, votes: VoteMap): BeliefLayout =>
  layoutOf(principalComponents(beliefs, COMPONENTS), votes);

/** The layout and the compact coordinates, from one analysis. */
export function reduceBeliefs(beliefs: Vectors, votes: VoteMap): { layout: BeliefLayout; compact: CompactBeliefs } {
  const room = Math.floor(COMPACT_VALUES / beliefs.count);
  if (room < beliefs.dimensions) {
    const pca = principalComponents(beliefs, Math.max(COMPONENTS, Math.min(room, 64)));
    return {
      layout: layoutOf(pca, votes),
      compact: { vectors: pca.scores, explained: sum(pca.variances) / pca.totalVariance },
    };
  }
  const pca = principalComponents(beliefs, COMPONENTS);
  const vectors = { ...beliefs, values: beliefs.values.slice() };
  for (let i = 0; i < vectors.count; i++) addScaled(vectorAt(vectors, i), pca.mean, -1);
  return { layout: layoutOf(pca, votes), compact: { vectors, explained: 1 } };
}
