import { createVotes, type Passes, type Statement, type VoteColumns, type Votes, voteColumns } from '@beliefspace/core';
import { compareIds } from './identity.js';
import type { VotesSummary } from './options.js';
import type { Entries } from './settle.js';

/** How often `column` holds each index below `count`. */
export function countEach(column: Int32Array, count: number): Int32Array {
  const counts = new Int32Array(count);
  for (let row = 0; row < column.length; row++) counts[column[row]]++;
  return counts;
}

/** Those of `order` that `column` uses. */
export function usedIn(column: Int32Array, order: Iterable<number>, count: number): number[] {
  const counts = countEach(column, count);
  return [...order].filter((index) => counts[index] > 0);
}

/** A copy of the rows whose statement is wanted. */
export function onStatements<Columns extends Entries>(
  columns: Columns,
  isWanted: (statement: number) => boolean,
): Columns {
  const rows = new Int32Array(columns.person.length);
  let count = 0;
  for (let row = 0; row < rows.length; row++) if (isWanted(columns.statement[row])) rows[count++] = row;
  const pick = (column: Int32Array | Int8Array) => {
    const picked = column.slice(0, count);
    if (count < rows.length) for (let i = 0; i < count; i++) picked[i] = column[rows[i]];
    return picked;
  };
  const { person, statement, stance } = columns as Partial<VoteColumns> & Entries;
  return { ...columns, person: pick(person), statement: pick(statement), ...(stance && { stance: pick(stance) }) };
}

/** Each index's position in `order`, or -1. */
function positionsIn(order: readonly number[], count: number): Int32Array {
  const positions = new Int32Array(count).fill(-1);
  for (const [position, index] of order.entries()) positions[index] = position;
  return positions;
}

export function renumber(column: Int32Array, positions: Int32Array): void {
  for (let row = 0; row < column.length; row++) column[row] = positions[column[row]];
}

/** Votes and passes that name people and statements by their index in these lists. */
export interface Cast {
  people: readonly string[];
  statements: readonly (Omit<Statement, 'id'> & { id?: string })[];
  votes: VoteColumns;
  passes: Entries;
}

/** The `Votes` of these voters and statements, in this order. The columns of `votes` are renumbered in place. */
export function arrangeVotes(
  { people, statements, votes, passes }: Cast,
  voters: readonly number[],
  kept: readonly number[],
): Votes {
  const statementAt = positionsIn(kept, statements.length);
  const voterAt = positionsIn(voters, people.length);
  const standing = onStatements(passes, (statement) => statementAt[statement] >= 0);
  const abstainers = usedIn(standing.person, people.keys(), people.length)
    .filter((person) => voterAt[person] < 0)
    .sort((a, b) => compareIds(people[a], people[b]));
  const personAt = positionsIn([...voters, ...abstainers], people.length);
  for (const { person, statement } of [votes, standing]) {
    renumber(person, personAt);
    renumber(statement, statementAt);
  }
  const list = kept.map((index, position): Statement => {
    const { id = String(position), text, category, author } = statements[index];
    return { id, text, ...(category && { category }), ...(author && { author }) };
  });
  const idOf = (person: number): string => people[person];
  return createVotes(voters.map(idOf), list, votes, { ...standing, abstainers: abstainers.map(idOf) });
}

/** The `Votes` of the people and statements that have any. */
export function compact(cast: Cast, personOrder: Iterable<number> = cast.people.keys()): Votes {
  const { people, statements, votes } = cast;
  return arrangeVotes(
    cast,
    usedIn(votes.person, personOrder, people.length),
    usedIn(votes.statement, statements.keys(), statements.length),
  );
}

export const NO_PASSES: Passes = { person: new Int32Array(), statement: new Int32Array(), abstainers: [] };

/** The votes and passes on the statements that meet `keep`, without the people and statements that then have no vote. */
export function keepStatements(votes: Votes, keep: (statement: Statement, index: number) => boolean): Votes {
  const { people, statements, passes = NO_PASSES } = votes;
  const kept = statements.map(keep);
  const columns = onStatements(voteColumns(votes), (statement) => kept[statement]);
  return compact({ people: [...people, ...passes.abstainers], statements, votes: columns, passes });
}

/** How many people, statements and votes there are. */
export function countVotes(votes: Votes): Pick<VotesSummary, 'people' | 'statements' | 'votes' | 'agree' | 'disagree'> {
  const { stance } = voteColumns(votes);
  let agree = 0;
  for (let row = 0; row < stance.length; row++) agree += (stance[row] + 1) >> 1;
  const [people, statements] = [votes.people.length, votes.statements.length];
  return { people, statements, votes: stance.length, agree, disagree: stance.length - agree };
}
