import { createVotes, InputError, type Membership } from '@beliefspace/core';
import type { Ballots } from './ballots.js';
import { countVotes, keepUsed } from './compact.js';
import { compareIds, compareText, similarIds, statementIdentity } from './identity.js';
import type { VotesRead, VotesSummary } from './options.js';
import { settle } from './settle.js';

/** What a reader of one layout returns. */
export interface BallotsRead {
  format: VotesSummary['format'];
  ballots: Ballots;
  groups?: Membership[];
  ignoredColumns?: string[];
}

/**
 * Settles the ballots, and puts people in the order of their ids, statements in that of their texts, and votes in that
 * of both. So the order and layout of the file have no effect on anything seeded.
 */
export function toVotes({ format, ballots, groups = [], ignoredColumns = [] }: BallotsRead): VotesRead {
  const { people, statements: raw } = ballots;
  const identities = raw.map(({ text }) => statementIdentity(text));
  const statementOrder = [...raw.keys()].sort(
    (a, b) =>
      compareText(identities[a], identities[b]) ||
      compareText(raw[a].text, raw[b].text) ||
      compareIds(raw[a].id ?? '', raw[b].id ?? ''),
  );
  const [rank, merged] = [new Int32Array(raw.length), new Int32Array(raw.length)];
  let distinct = 0;
  statementOrder.forEach((index, position) => {
    if (position === 0 || identities[index] !== identities[statementOrder[position - 1]]) distinct++;
    rank[index] = position;
    merged[index] = distinct - 1;
  });
  const personOrder = [...people.keys()].sort((a, b) => compareIds(people[a], people[b]));
  const { leftOut, ...columns } = settle(ballots, personOrder, rank, merged);
  if (columns.stance.length === 0) {
    throw new InputError(`${ballots.path} holds no vote to agree or disagree. Check that it is the right export.`);
  }

  // Of duplicates, the one with most votes gives its wording and id.
  const voteCounts = new Int32Array(raw.length);
  for (let row = 0; row < columns.statement.length; row++) {
    voteCounts[columns.statement[row]]++;
    columns.statement[row] = merged[columns.statement[row]];
  }
  const chosen: number[] = [];
  for (const index of statementOrder) {
    if (voteCounts[index] > (voteCounts[chosen[merged[index]]] ?? -1)) chosen[merged[index]] = index;
  }
  const statements = keepUsed(chosen, columns.statement).map((index, position) => {
    const { id = String(position), text, category } = raw[index];
    return category ? { id, text, category } : { id, text };
  });
  const votes = createVotes(keepUsed(people, columns.person, personOrder), statements, columns);
  const voters = new Set(groups.length > 0 ? votes.people : []);
  return {
    votes,
    groups: groups.filter(({ person }) => voters.has(person)).sort((a, b) => compareIds(a.person, b.person)),
    summary: {
      format,
      ...countVotes(votes),
      leftOut,
      mergedStatements: raw.length - distinct,
      ignoredColumns,
      similarIds: similarIds(votes.people),
    },
  };
}
