import {
  beliefPair,
  indexRows,
  type RowIndex,
  rowsOf,
  type Vectors,
  type VoteColumns,
  type Votes,
  voteColumns,
} from '@beliefspace/core';
import { createRandom, range, shuffle } from '@beliefspace/stats';
import { LogisticNewton } from './logistic.js';
import { type TextPrior, TextRegression, traitsFromText } from './text-prior.js';

/** How firmly traits are held to their priors. Each pair is the precision of a bias, then that of a factor. */
export interface Shrinkage {
  person: [number, number];
  statement: [number, number];
  /** The penalty on the map from text to traits. */
  ridge: number;
}

/**
 * A logistic factor model of votes. Each person and each statement has `size` traits, a bias and then factors:
 * logit P(agree) = person's bias + statement's bias + person's factors . statement's factors.
 * A statement's traits are pulled towards what its text suggests, and a new statement has only those.
 */
export interface VoteModel {
  size: number;
  shrinkage: Shrinkage;
  people: Float64Array;
  statements: Float64Array;
  textPrior: TextPrior;
  /** For a sample of statements, how far their traits lie from what the text suggests when they are left out. */
  surprises: number[][];
}

const FACTORS = 8;
const SWEEPS = 20;
const SURPRISES = 200;

function solverFor([bias, factor]: [number, number], size: number): LogisticNewton {
  return new LogisticNewton([bias, ...Array(size - 1).fill(factor)]);
}

/** One row of a table of traits, as a view. */
export function traitsAt(traits: Float64Array, size: number, row: number): Float64Array {
  return traits.subarray(row * size, (row + 1) * size);
}

/** The log-odds that a person agrees with a statement. */
export function traitLogit(person: ArrayLike<number>, statement: ArrayLike<number>): number {
  let logit = person[0] + statement[0];
  for (let i = 1; i < person.length; i++) logit += person[i] * statement[i];
  return logit;
}

/** The model's log-odds for each of these votes. */
export function voteLogits({ people, statements, size }: VoteModel, { person, statement }: VoteColumns): Float64Array {
  return Float64Array.from(person, (voter, row) =>
    traitLogit(traitsAt(people, size, voter), traitsAt(statements, size, statement[row])),
  );
}

interface Side {
  traits: Float64Array;
  solver: LogisticNewton;
  /** The row of `traits` that each vote belongs to, and the votes of each row. */
  rowOfVote: Int32Array;
  index: RowIndex;
}

/** Finds the posterior mode by turns: statements, people, then the map from text to traits. */
export function fitVoteModel(votes: Votes, beliefs: Vectors, shrinkage: Shrinkage, seed = 1): VoteModel {
  const size = FACTORS + 1;
  const { person, statement, stance } = voteColumns(votes);
  const sideOf = (rowOfVote: Int32Array, count: number, prior: [number, number]): Side => ({
    traits: new Float64Array(count * size),
    solver: solverFor(prior, size),
    rowOfVote,
    index: indexRows(rowOfVote, count),
  });
  const improve = (own: Side, row: number, other: Side, centres?: Float64Array): void => {
    own.solver.start(traitsAt(own.traits, size, row), centres && traitsAt(centres, size, row));
    for (const vote of rowsOf(own.index, row)) {
      const partner = other.rowOfVote[vote] * size;
      own.solver.observe(other.traits, partner, other.traits[partner], stance[vote]);
    }
    own.solver.step();
  };
  const people = sideOf(person, votes.people.length, shrinkage.person);
  const statements = sideOf(statement, votes.statements.length, shrinkage.statement);
  const voted = [...votes.statements.keys()].filter((index) => rowsOf(statements.index, index).length > 0);
  const regression = new TextRegression(beliefs, voted, shrinkage.ridge);
  const random = createRandom(seed);
  people.traits = people.traits.map((_, at) => (at % size ? 0.3 * random.normal() : 0));

  const suggested = new Float64Array(statements.traits.length);
  let textPrior: TextPrior = [];
  for (let turn = 0; turn < SWEEPS; turn++) {
    for (const row of voted) improve(statements, row, people, suggested);
    for (const row of votes.people.keys()) improve(people, row, statements);
    textPrior = regression.fit(statements.traits, size, suggested);
  }
  for (const index of votes.statements.keys()) {
    if (rowsOf(statements.index, index).length > 0) continue;
    statements.traits.set(traitsFromText(textPrior, beliefPair(beliefs, index)), index * size);
  }
  const surprises = Array.from(shuffle(range(voted.length), random).subarray(0, SURPRISES), (i) => {
    const scale = 1 / (1 - regression.leverage(i));
    const expected = traitsAt(suggested, size, voted[i]);
    // The mode is pulled towards the text, and so understates the surprise: take a draw from the posterior instead.
    improve(statements, voted[i], people, suggested);
    const error = statements.solver.drawError(random);
    return Array.from(
      traitsAt(statements.traits, size, voted[i]),
      (trait, k) => scale * (trait - expected[k]) + error[k],
    );
  });
  // People go last, so that a newcomer with the same votes gets the same traits.
  for (const row of votes.people.keys()) improve(people, row, statements);
  return { size, shrinkage, people: people.traits, statements: statements.traits, textPrior, surprises };
}

/** The traits of a new person, from their stances on statements with these traits. */
export function traitsFromVotes(
  model: VoteModel,
  history: readonly { traits: Float64Array; stance: number }[],
): Float64Array {
  const own = new Float64Array(model.size);
  const solver = solverFor(model.shrinkage.person, model.size);
  for (let turn = 0; turn < SWEEPS; turn++) {
    solver.start(own);
    for (const { traits, stance } of history) solver.observe(traits, 0, traits[0], stance);
    solver.step();
  }
  return own;
}
