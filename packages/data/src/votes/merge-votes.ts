import { InputError, indexRows, rowsOf, type Statement, type Votes, voteColumns } from '@beliefspace/core';
import { range } from '@beliefspace/stats';
import { refuseFileOptions } from '../unused-options.js';
import { Ballots, type Vote } from './ballots.js';
import { arrangeVotes, type Cast, NO_PASSES, usedIn } from './compact.js';
import { statementIdentity } from './identity.js';
import type { ReadVotesOptions, VotesRead } from './options.js';
import { readBallots } from './read-votes.js';
import { type Entries, settle } from './settle.js';
import { type BallotsRead, groupsAmong, type Settled, settleBallots, toVotes } from './to-votes.js';

export interface CastVote {
  person: string;
  /** The statement's text. */
  statement: string;
  /** 1 for agree, -1 for disagree, 0 for a pass. */
  stance: Vote;
  author?: string;
}

/** All the votes, with the groups and the summary of the later ones. */
export interface VotesMerged extends VotesRead {
  /** How many people and statements are new, and how many votes are new, turned round or gone. */
  changes: { people: number; statements: number; added: number; changed: number; withdrawn: number };
}

function ballotsOf(rows: readonly CastVote[]): BallotsRead {
  const ballots = new Ballots('The votes');
  rows.forEach(({ person, statement, stance, author }, row) => {
    const place = `Vote ${row + 1}`;
    if (![person, statement].every((text) => typeof text === 'string' && text.trim()) || ![1, -1, 0].includes(stance))
      throw new InputError(`${place} needs a person, a statement, and a stance of 1, -1 or 0.`);
    const index = ballots.statementIndex(statement.trim(), place);
    ballots.describe(index, 'author', author?.trim() ?? '');
    ballots.add(ballots.personIndex(person.trim()), index, stance, row);
  });
  return { format: 'long', ballots };
}

/** The earlier statements, then the new ones that have a vote; and where each of the later statements is among them. */
function joinStatements(earlier: readonly Statement[], later: Settled): { statements: Statement[]; at: Int32Array } {
  const statements = [...earlier];
  const known = new Map(earlier.map(({ text }, position) => [statementIdentity(text), position]));
  const at = Int32Array.from(later.statements, ({ text }) => known.get(statementIdentity(text)) ?? -1);
  const ids = new Set(earlier.map(({ id }) => id));
  let free = earlier.length;
  for (const index of usedIn(later.votes.statement, at.keys(), at.length)) {
    const statement = later.statements[index];
    if (at[index] >= 0) {
      statements[at[index]] = { author: statement.author, ...statements[at[index]] };
      continue;
    }
    let { id = String(free++) } = statement;
    while (ids.has(id)) id = String(free++);
    ids.add(id);
    at[index] = statements.push({ ...statement, id }) - 1;
  }
  return { statements, at };
}

/** Settles both as one file in which the later votes have a later time. */
function join(earlier: Votes, later: Settled): Cast {
  const { passes = NO_PASSES } = earlier;
  const { statements, at } = joinStatements(earlier.statements, later);
  const people = [...earlier.people, ...passes.abstainers];
  const known = new Map(people.map((id, position) => [id, position]));
  const personAt = new Int32Array(later.people.length);
  for (const index of later.personOrder)
    personAt[index] = known.get(later.people[index]) ?? people.push(later.people[index]) - 1;

  const ballots = new Ballots('The merged votes', people);
  const { person, statement, stance } = voteColumns(earlier);
  for (let row = 0; row < stance.length; row++) ballots.add(person[row], statement[row], stance[row] as Vote, 0);
  for (const [row, voter] of passes.person.entries()) ballots.add(voter, passes.statement[row], 0, 0);
  const addLater = ({ person, statement }: Entries, voteAt: (row: number) => number): void => {
    for (let row = 0; row < person.length; row++)
      if (at[statement[row]] >= 0) ballots.add(personAt[person[row]], at[statement[row]], voteAt(row) as Vote, 1);
  };
  addLater(later.votes, (row) => later.votes.stance[row]);
  addLater(later.passes, () => 0);
  for (const side of [1, -1]) addLater(later.conflicts, () => side);
  const positions = range(statements.length);
  return { people, statements, ...settle(ballots, people.keys(), positions, positions) };
}

function countChanges(earlier: Votes, merged: Votes): VotesMerged['changes'] {
  const [before, after] = [earlier, merged].map(voteColumns);
  const [rowsBefore, rowsAfter] = [before, after].map(({ person }) => indexRows(person, merged.people.length));
  const was = new Int8Array(merged.statements.length);
  let [added, changed] = [0, 0];
  for (const person of merged.people.keys()) {
    for (const row of rowsOf(rowsBefore, person)) was[before.statement[row]] = before.stance[row];
    for (const row of rowsOf(rowsAfter, person)) {
      if (was[after.statement[row]] === 0) added++;
      else if (was[after.statement[row]] !== after.stance[row]) changed++;
    }
    for (const row of rowsOf(rowsBefore, person)) was[before.statement[row]] = 0;
  }
  return {
    people: merged.people.length - earlier.people.length,
    statements: merged.statements.length - earlier.statements.length,
    added,
    changed,
    withdrawn: before.stance.length + added - after.stance.length,
  };
}

/**
 * Adds the votes of a file, or rows in the order in which they were cast. A later vote replaces an earlier one, and a
 * later pass withdraws it. Earlier people and statements keep their positions, and new ones follow. The options are
 * for the later votes, which need not hold the statements that they name.
 */
export async function mergeVotes(
  earlier: Votes,
  later: string | readonly CastVote[],
  options: ReadVotesOptions = {},
): Promise<VotesMerged> {
  if (typeof later === 'string') await refuseFileOptions({ sheet: options.sheet }, later);
  const settled = settleBallots(
    typeof later === 'string' ? await readBallots(later, options) : ballotsOf(later),
    options,
  );
  const cast = join(earlier, settled);
  const joined = usedIn(cast.votes.person, cast.people.keys(), cast.people.length).filter(
    (person) => person >= earlier.people.length,
  );
  const votes = arrangeVotes(cast, [...earlier.people.keys(), ...joined], [...cast.statements.keys()]);
  const { summary } = toVotes(settled);
  return { votes, groups: groupsAmong(settled.groups, votes), summary, changes: countChanges(earlier, votes) };
}
