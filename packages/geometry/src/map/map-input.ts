import { createVectors, type Vectors } from '@beliefspace/core';
import type { VoteMapInput } from '@beliefspace/groups';
import { createRandom } from '@beliefspace/stats';

/** Votes and their belief vectors, from any encoder: two per statement, in the order of `beliefOf`. */
export interface MapInput extends VoteMapInput {
  beliefs: Vectors;
  /** The same beliefs before fine-tuning, for comparison. */
  untunedBeliefs?: Vectors;
}

export type VectorSource = 'space' | 'untuned' | 'random';

/** More dimensions only make the random baseline slower: its distances have settled by then. */
const RANDOM_DIMENSIONS = 128;

/** The space's vectors and its baselines. Standard normal vectors know nothing, and show what the votes give alone. */
export function vectorSources({ beliefs, untunedBeliefs }: MapInput, seed: number): Map<VectorSource, Vectors> {
  const random = createVectors(beliefs.count, Math.min(beliefs.dimensions, RANDOM_DIMENSIONS));
  const sources = new Map<VectorSource, Vectors>([['space', beliefs]]);
  if (untunedBeliefs) sources.set('untuned', untunedBeliefs);
  return sources.set('random', { ...random, values: random.values.map(createRandom(seed).normal) });
}
