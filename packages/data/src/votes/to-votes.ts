import type { Membership, Votes } from '@beliefspace/core';
import type { Ballots, RawStatement } from './ballots.js';
import { type Cast, compact, countEach, countVotes, onStatements, renumber } from './compact.js';
import { compareIds, compareText, similarIds, statementIdentity } from './identity.js';
import type { ReadVotesOptions, VotesRead, VotesSummary } from './options.js';
import { statementsSetAside } from './set-aside.js';
import { type Outcomes, settle } from './settle.js';

/** What a reader of one layout returns. */
export interface BallotsRead {
  format: VotesSummary['format'];
  ballots: Ballots;
  groups?: Membership[];
  ignoredColumns?: string[];
  testResponses?: number;
}

/** A file's votes after revotes, with each statement once. People and statements without a vote are still listed. */
export interface Settled extends Cast, Outcomes {
  personOrder: number[];
  groups: Membership[];
  summary: Pick<
    VotesSummary,
    'format' | 'mergedStatements' | 'metaStatements' | 'ignoredStatements' | 'ignoredColumns' | 'testResponses'
  >;
}

/** Sorts statements by text. `rank` is each one's place, and `merged` the number that it shares with its duplicates. */
function orderStatements(raw: readonly RawStatement[]): { order: number[]; rank: Int32Array; merged: Int32Array } {
  const identities = raw.map(({ text }) => statementIdentity(text));
  const order = [...raw.keys()].sort(
    (a, b) =>
      compareText(identities[a], identities[b]) ||
      compareText(raw[a].text, raw[b].text) ||
      compareIds(raw[a].id ?? '', raw[b].id ?? ''),
  );
  const [rank, merged] = [new Int32Array(raw.length), new Int32Array(raw.length)];
  let distinct = 0;
  order.forEach((index, position) => {
    if (position === 0 || identities[index] !== identities[order[position - 1]]) distinct++;
    rank[index] = position;
    merged[index] = distinct - 1;
  });
  return { order, rank, merged };
}

/**
 * Settles the ballots, and puts people in the order of their ids, statements in that of their texts, and votes in that
 * of both. So the order and layout of the file have no effect on anything seeded.
 */
export function settleBallots(read: BallotsRead, options: ReadVotesOptions): Settled {
  const { format, ballots, groups = [], ignoredColumns = [], testResponses = 0 } = read;
  const { people, statements: raw } = ballots;
  const { order, rank, merged } = orderStatements(raw);
  const personOrder = [...people.keys()].sort((a, b) => compareIds(people[a], people[b]));
  const outcomes = settle(ballots, personOrder, rank, merged);

  // Of duplicates, the one with most votes gives its wording, id and author.
  const voteCounts = countEach(outcomes.votes.statement, raw.length);
  const chosen: number[] = [];
  for (const index of order) {
    if (voteCounts[index] > (voteCounts[chosen[merged[index]]] ?? -1)) chosen[merged[index]] = index;
  }
  const statements = chosen.map((index) => raw[index]);
  for (const { statement } of [outcomes.votes, outcomes.passes, outcomes.conflicts]) renumber(statement, merged);

  const aside = statementsSetAside(raw, options);
  const distinct = (indices: number[]): number[] => indices.map((index) => merged[index]).sort((a, b) => a - b);
  const ignored = new Set(distinct(aside.ignored));
  const meta = new Set(distinct(aside.meta).filter((statement) => !ignored.has(statement)));
  const [metaStatements, ignoredStatements] = [meta, ignored].map((set) =>
    [...set].map((index) => statements[index].text),
  );
  const settled: Settled = {
    ...outcomes,
    people,
    personOrder,
    statements,
    groups: groups.toSorted((a, b) => compareIds(a.person, b.person)),
    summary: {
      format,
      mergedStatements: raw.length - chosen.length,
      metaStatements,
      ignoredStatements,
      ignoredColumns,
      testResponses,
    },
  };
  return meta.size + ignored.size > 0 ? setAside(settled, meta, ignored) : settled;
}

/** Turns the votes on `meta` statements into groups, and drops those on `ignored` ones. */
function setAside(settled: Settled, meta: ReadonlySet<number>, ignored: ReadonlySet<number>): Settled {
  const isBelief = (statement: number): boolean => !meta.has(statement) && !ignored.has(statement);
  const votes = onStatements(settled.votes, isBelief);
  const { person, statement, stance } = onStatements(settled.votes, (index) => meta.has(index));
  const memberships = [...stance.keys()]
    .sort((a, b) => statement[a] - statement[b])
    .map((row) => ({
      person: settled.people[person[row]],
      attribute: settled.statements[statement[row]].text,
      group: stance[row] > 0 ? 'Agree' : 'Disagree',
    }));
  const onIgnoredStatements = settled.votes.stance.length - votes.stance.length - stance.length;
  return {
    ...settled,
    votes,
    passes: onStatements(settled.passes, isBelief),
    groups: [...settled.groups, ...memberships],
    leftOut: { ...settled.leftOut, onMetaStatements: stance.length, onIgnoredStatements },
  };
}

/** The groups of those who voted or passed. */
export function groupsAmong(groups: readonly Membership[], { people, passes }: Votes): Membership[] {
  const voters = new Set(groups.length > 0 ? [...people, ...(passes?.abstainers ?? [])] : []);
  return groups.filter(({ person }) => voters.has(person));
}

/** Leaves out people and statements without a vote. This uses up `settled`. */
export function toVotes(settled: Settled): VotesRead {
  const votes = compact(settled, settled.personOrder);
  const { format, ...rest } = settled.summary;
  return {
    votes,
    groups: groupsAmong(settled.groups, votes),
    summary: { format, ...countVotes(votes), leftOut: settled.leftOut, ...rest, similarIds: similarIds(votes.people) },
  };
}
