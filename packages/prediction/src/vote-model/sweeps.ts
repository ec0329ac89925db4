import { indexRows, rowsOf, type Votes, voteColumns } from '@beliefspace/core';
import { type PriorPrecision, priorPrecision } from './prior-precision.js';
import { TraitSolver, type Traits, traitsAt } from './traits.js';

/** The people or the statements. */
interface Side {
  table: Float64Array;
  /** The row of `table` that each vote belongs to. */
  rowOfVote: Int32Array;
  /** Those who have votes. */
  members: Member[];
}

interface Member {
  row: number;
  traits: Traits;
  votes: Int32Array;
}

function sideOf(rowOfVote: Int32Array, count: number, size: number, start?: Float64Array): Side {
  const table = new Float64Array(2 * count * size);
  if (start) table.set(start);
  const index = indexRows(rowOfVote, count);
  const all = Array.from({ length: count }, (_, row) => ({
    row,
    traits: traitsAt(table, size, row),
    votes: rowsOf(index, row),
  }));
  return { table, rowOfVote, members: all.filter(({ votes }) => votes.length > 0) };
}

/** The traits of all people and statements, and the steps of variational Bayes that improve one side given the other. */
export class Sweeps {
  readonly people: Side;
  readonly statements: Side;
  readonly solver: TraitSolver;
  /** See `TraitSolver.step`. */
  prune = true;
  /** At first, a statement's traits are independent in its prior. */
  precisionOf: PriorPrecision;
  private readonly stance: Int8Array;

  /** The tables of `start` may lack the last rows, which then start from zero. */
  constructor(
    votes: Votes,
    readonly size: number,
    start?: { people: Float64Array; statements: Float64Array },
  ) {
    const { person, statement, stance } = voteColumns(votes);
    this.people = sideOf(person, votes.people.length, size, start?.people);
    this.statements = sideOf(statement, votes.statements.length, size, start?.statements);
    this.solver = new TraitSolver(size);
    this.precisionOf = priorPrecision([], size);
    this.stance = stance;
  }

  improvePeople(precisions: readonly number[]): void {
    for (const member of this.people.members) {
      this.solver.start(member.traits, precisions);
      this.improve(member, this.statements);
    }
  }

  /** `prior` has the means and variances of the statement's prior. */
  improveStatement(member: Member, prior: ArrayLike<number>): void {
    this.solver.start(member.traits);
    this.solver.newton.pullAll(this.precisionOf(prior), prior);
    this.improve(member, this.people);
  }

  private improve(own: Member, other: Side): void {
    const { solver, size, stance } = this;
    for (const vote of own.votes) solver.observe(other.table, 2 * size * other.rowOfVote[vote], stance[vote]);
    solver.step(this.prune);
  }
}
