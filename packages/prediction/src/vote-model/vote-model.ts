import type { Vectors, VoteColumns } from '@beliefspace/core';
import type { TextPrior } from '../text/text-prior.js';
import { TraitSolver, type Traits, traitLogit, traitsAt } from './traits.js';

/**
 * A logistic factor model of votes, in which each person and each statement has `size` traits. A statement's are pulled
 * towards what its text suggests, and a new statement has only those.
 */
export interface VoteModel {
  size: number;
  /** Tables of `Traits`. */
  people: Float64Array;
  statements: Float64Array;
  /** Of the prior on a person's traits, whose mean is zero. */
  personPrecisions: number[];
  /** A table of `Traits`: what was known of each statement apart from its own votes. */
  priors: Float64Array;
  /** The statements' vectors that the prior reads. */
  vectors: readonly Vectors[];
  /** Whether those are the midpoints of the space's beliefs, so that a new statement needs no others. */
  readsBeliefs: boolean;
  textPrior: TextPrior;
  /** Calibrates the log-odds on a statement without votes. */
  textSlope: number;
  /** For a sample of statements, how far their traits lie from what the text suggests when they are left out. */
  residuals: number[][];
  /** The number of votes when the prior was fitted. */
  fittedVotes: number;
}

/** Enough for a new person's traits to settle. */
const TURNS = 25;

/** The model's log-odds for each of these votes. */
export function voteLogits(
  { people, statements, size }: Pick<VoteModel, 'people' | 'statements' | 'size'>,
  { person, statement }: VoteColumns,
): Float64Array {
  return Float64Array.from(person, (voter, row) =>
    traitLogit(traitsAt(people, size, voter), traitsAt(statements, size, statement[row])),
  );
}

/** The traits of a new person, from their stances on statements with these traits. */
export function traitsFromVotes(model: VoteModel, history: readonly { traits: Traits; stance: number }[]): Traits {
  const own = new Float64Array(2 * model.size);
  const solver = new TraitSolver(model.size);
  for (let turn = 0; turn < TURNS; turn++) {
    solver.start(own, model.personPrecisions);
    for (const { traits, stance } of history) solver.observe(traits, 0, stance);
    solver.step();
  }
  return own;
}
