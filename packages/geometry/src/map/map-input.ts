import type { Membership, Vectors, Votes } from '@beliefspace/core';

/** Votes and their belief vectors, from any encoder: two per statement, in the order of `beliefOf`. */
export interface MapInput {
  votes: Votes;
  beliefs: Vectors;
  /** The same beliefs before fine-tuning, for comparison. */
  untunedBeliefs?: Vectors;
  groups?: readonly Membership[];
  /** A survey of the same people, whose statements are the issues. Default: the votes. */
  stances?: Votes;
}
