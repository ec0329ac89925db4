import {
  type BeliefPair,
  beliefPair,
  type Vectors,
  type VoteColumns,
  type Votes,
  voteColumns,
} from '@beliefspace/core';
import { type TextPrior, traitMeansFromText } from './text-prior.js';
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
  textPrior: TextPrior;
  /** Of a new statement's traits around what its text suggests. */
  textVariances: number[];
  /** For a sample of statements, how far their traits lie from what the text suggests when they are left out. */
  surprises: number[][];
}

/** Enough for a new person's traits to settle. */
const TURNS = 25;

/** The model's log-odds for each of these votes. */
export function voteLogits({ people, statements, size }: VoteModel, { person, statement }: VoteColumns): Float64Array {
  return Float64Array.from(person, (voter, row) =>
    traitLogit(traitsAt(people, size, voter), traitsAt(statements, size, statement[row])),
  );
}

/** The traits of a statement that has no votes. */
export function traitsFromText(model: VoteModel, beliefs: BeliefPair): Traits {
  return Float64Array.of(...traitMeansFromText(model.textPrior, beliefs), ...model.textVariances);
}

/** The model, with each statement that has no votes placed by its text. */
export function placeUnvoted(model: VoteModel, votes: Votes, beliefs: Vectors): VoteModel {
  const statements = model.statements.slice();
  const voted = new Set(voteColumns(votes).statement);
  for (const row of votes.statements.keys()) {
    if (!voted.has(row)) traitsAt(statements, model.size, row).set(traitsFromText(model, beliefPair(beliefs, row)));
  }
  return { ...model, statements };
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
