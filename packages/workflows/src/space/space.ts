import type { Membership, Vectors, Votes } from '@beliefspace/core';

/** What a belief space holds, apart from its encoder. */
export interface SpaceContents {
  /** The model, recipe, seed, template and the like, by name. */
  settings: Record<string, string | number | boolean>;
  /** SHA-256 of the votes. */
  dataHash: string;
  votes: Votes;
  /** Groups that came with the votes, such as Polis's. */
  groups: Membership[];
  /** Two vectors per statement, in the order of `beliefOf`. */
  beliefs: Vectors;
  /** The same before fine-tuning. Absent when the vectors were ready-made. */
  untunedBeliefs?: Vectors;
}
