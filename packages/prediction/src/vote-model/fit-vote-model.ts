import { indexRows, rowsOf, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { createRandom, mean } from '@beliefspace/stats';
import { scheduleFor } from './schedule.js';
import { StatementPrior } from './statement-prior.js';
import { TraitSolver, type Traits, traitsAt } from './traits.js';
import { placeUnvoted, type VoteModel } from './vote-model.js';

/** A bias and eight factors. */
const SIZE = 9;
/** When to learn the ridge penalty, counted from the end of the first sweeps. */
const RIDGE_SWEEPS = [4, 12];
/** People go last, until they settle, so that a newcomer with the same votes gets the same traits. */
const LAST_SWEEPS = 4;

/** The people or the statements. */
interface Side {
  table: Float64Array;
  /** The row of `table` that each vote belongs to. */
  rowOfVote: Int32Array;
  /** Those who have votes. */
  members: { row: number; traits: Traits; votes: Int32Array }[];
}

function sideOf(rowOfVote: Int32Array, count: number): Side {
  const table = new Float64Array(2 * count * SIZE);
  const index = indexRows(rowOfVote, count);
  const all = Array.from({ length: count }, (_, row) => ({
    row,
    traits: traitsAt(table, SIZE, row),
    votes: rowsOf(index, row),
  }));
  return { table, rowOfVote, members: all.filter(({ votes }) => votes.length > 0) };
}

/** Variational Bayes by turns: statements, people, the map from text to traits, then the priors' variances. */
export function fitVoteModel(votes: Votes, beliefs: Vectors, seed = 1): VoteModel {
  const { person, statement, stance } = voteColumns(votes);
  const people = sideOf(person, votes.people.length);
  const statements = sideOf(statement, votes.statements.length);
  const { sweeps, firstSweeps, biasPrecision } = scheduleFor(stance.length / people.members.length);
  const random = createRandom(seed);
  const prior = new StatementPrior(
    beliefs,
    statements.members.map(({ row }) => row),
    statements.members.map(({ traits }) => traits),
    random,
  );
  // The people's factors set the scale, so only their bias has a variance to learn.
  const personPrecisions = Array.from({ length: SIZE }, (_, trait) => (trait ? 1 : biasPrecision));
  for (const { traits } of people.members) for (let k = 1; k < SIZE; k++) traits[k] = 0.5 * random.normal();

  const solver = new TraitSolver(SIZE);
  let prune = false;
  const improve = (own: Side['members'][number], other: Side, precisions: number[], centre?: number[]): void => {
    solver.start(own.traits, precisions, centre);
    for (const vote of own.votes) solver.observe(other.table, 2 * SIZE * other.rowOfVote[vote], stance[vote]);
    solver.step(prune);
  };
  let centres = prior.refit();
  const improveStatement = (i: number): void => {
    const precisions = prior.variances.map((variance) => 1 / variance);
    improve(statements.members[i], people, precisions, centres[i]);
  };
  const improvePeople = (): void => {
    for (const member of people.members) improve(member, statements, personPrecisions);
  };

  for (let sweep = 1; sweep <= sweeps; sweep++) {
    prune = sweep >= firstSweeps;
    for (const i of statements.members.keys()) improveStatement(i);
    improvePeople();
    centres = prior.refit();
    if (sweep <= firstSweeps) continue;
    prior.learnVariances(centres);
    personPrecisions[0] = 1 / mean(people.members.map(({ traits }) => traits[0] ** 2 + traits[SIZE]));
    if (RIDGE_SWEEPS.includes(sweep - firstSweeps)) prior.learnRidge();
  }
  const surprises = prior.sample.map(({ index, leverage }) => {
    // The mean is pulled towards the text, and so understates the surprise: take a draw from the posterior instead.
    improveStatement(index);
    const { traits } = statements.members[index];
    const error = solver.newton.drawError(random);
    return centres[index].map((centre, k) => (traits[k] - centre) / (1 - leverage) + error[k]);
  });
  for (let sweep = 0; sweep < LAST_SWEEPS; sweep++) improvePeople();

  const model = {
    size: SIZE,
    people: people.table,
    statements: statements.table,
    personPrecisions,
    textPrior: prior.textPrior(),
    textVariances: prior.newVariances(),
    surprises,
  };
  return placeUnvoted(model, votes, beliefs);
}
