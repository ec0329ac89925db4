import { createVotes, filterVotes, type Statement, type VoteColumns, type Votes, voteColumns } from '@beliefspace/core';
import type { VotesSummary } from './options.js';

/** The values that `column` uses, in the order of `order`. The column is renumbered in place. */
export function keepUsed<T>(values: readonly T[], column: Int32Array, order: Iterable<number> = values.keys()): T[] {
  const position = new Int32Array(values.length);
  for (let row = 0; row < column.length; row++) position[column[row]] = 1;
  const used: T[] = [];
  for (const index of order) if (position[index]) position[index] = used.push(values[index]) - 1;
  for (let row = 0; row < column.length; row++) column[row] = position[column[row]];
  return used;
}

/** The votes on the statements that pass `keep`, without the people and statements that then have none. */
export function keepStatements(votes: Votes, keep: (statement: Statement, index: number) => boolean): Votes {
  const kept = votes.statements.map(keep);
  const { statement } = voteColumns(votes);
  const columns: VoteColumns = voteColumns(filterVotes(votes, (row) => kept[statement[row]]));
  return createVotes(keepUsed(votes.people, columns.person), keepUsed(votes.statements, columns.statement), columns);
}

/** How many people, statements and votes there are. */
export function countVotes(votes: Votes): Pick<VotesSummary, 'people' | 'statements' | 'votes' | 'agree' | 'disagree'> {
  const { stance } = voteColumns(votes);
  const agree = stance.reduce((count, value) => count + (value > 0 ? 1 : 0), 0);
  const [people, statements] = [votes.people.length, votes.statements.length];
  return { people, statements, votes: stance.length, agree, disagree: stance.length - agree };
}
