import { indexRows, rowsOf, type VoteColumns } from '@beliefspace/core';
import type { Ballots } from './ballots.js';
import type { LeftOut } from './options.js';

/** Pairs of a person and a statement. */
export type Entries = Omit<VoteColumns, 'stance'>;

/** What stands for each person and statement: a vote, a pass, or votes that cancel. */
export interface Outcomes {
  votes: VoteColumns;
  passes: Entries;
  conflicts: Entries;
  leftOut: LeftOut;
}

/** Above the limit on votes, and small enough that a statement's rank times this is exact in a double. */
const ROW_SPAN = 2 ** 27;

/** Where the run of equal values that starts at `start` ends. */
function runEnd(values: Int32Array, start: number, end: number): number {
  let next = start + 1;
  while (next < end && values[next] === values[start]) next++;
  return next;
}

/** Sorts one person's rows by their statement's rank. One number per row lets the native sort do the work. */
function sortRows(rows: Int32Array, { statement }: Ballots, rank: Int32Array, room: Float64Array): void {
  const keys = room.subarray(0, rows.length);
  for (let i = 0; i < rows.length; i++) keys[i] = rank[statement[rows[i]]] * ROW_SPAN + rows[i];
  keys.sort();
  for (let i = 0; i < rows.length; i++) rows[i] = keys[i] & (ROW_SPAN - 1);
}

/** The time from which one person's votes on one statement count. If a time is unknown, all of them do. */
function latestTime({ time, stance, unreadableTime }: Ballots, rows: Int32Array): number {
  const latest = rows.reduce((most, row) => Math.max(most, time[row]), -Infinity);
  if (Number.isNaN(latest) && unreadableTime && rows.some((row) => stance[row] !== stance[rows[0]]))
    throw unreadableTime;
  return latest;
}

/**
 * Leaves each person at most one vote on a statement. First the latest vote replaces earlier ones: on all spellings of
 * a statement, but not across the ids of a platform, which showed them as separate statements. Of what remains on a
 * statement and its duplicates, equal stances count once and opposite ones cancel.
 *
 * `rank` orders the raw statements so that duplicates are neighbours, and `merged` gives duplicates one number. The
 * votes come in the order of `people`, then of `rank`, and still name people and statements as the ballots do.
 */
export function settle(ballots: Ballots, people: Iterable<number>, rank: Int32Array, merged: Int32Array): Outcomes {
  const { count, statement, stance, time, blanks, rejected } = ballots;
  const leftOut: LeftOut = {
    passes: 0,
    blanks,
    revotes: 0,
    repeats: 0,
    conflicts: 0,
    rejected,
    onMetaStatements: 0,
    onIgnoredStatements: 0,
  };
  const hasIds = ballots.statements.some(({ id }) => id !== undefined);
  const [votes, passes, conflicts] = [0, 1, 2].map(() => ({
    person: new Int32Array(count),
    statement: new Int32Array(count),
    count: 0,
  }));
  const sides = new Int8Array(count);
  const byPerson = indexRows(ballots.person.subarray(0, count), ballots.people.length);
  const longest = byPerson.starts.reduce((most, start, i) => Math.max(most, start - (byPerson.starts[i - 1] ?? 0)), 0);
  const [raws, stances, distinct] = [0, 1, 2].map(() => new Int32Array(longest));
  const room = new Float64Array(longest);
  for (const person of people) {
    const rows = rowsOf(byPerson, person);
    sortRows(rows, ballots, rank, room);
    // Gathered in loops of their own, so that the processor fetches many of these scattered values at once.
    for (let i = 0; i < rows.length; i++) raws[i] = statement[rows[i]];
    for (let i = 0; i < rows.length; i++) stances[i] = stance[rows[i]];
    for (let i = 0; i < rows.length; i++) distinct[i] = merged[raws[i]];

    for (let i = 0; i < rows.length; ) {
      const end = runEnd(distinct, i, rows.length);
      let agree = 0;
      let disagree = 0;
      let source = raws[i];
      while (i < end) {
        const rawEnd = hasIds ? runEnd(raws, i, end) : end;
        const latest = rawEnd - i > 1 ? latestTime(ballots, rows.subarray(i, rawEnd)) : -Infinity;
        for (; i < rawEnd; i++) {
          if (latest > -Infinity && time[rows[i]] < latest) leftOut.revotes++;
          else if (stances[i] === 0) leftOut.passes++;
          else {
            if (agree + disagree === 0) source = raws[i];
            if (stances[i] > 0) agree++;
            else disagree++;
          }
        }
      }
      const outcome = agree > 0 && disagree > 0 ? conflicts : agree + disagree > 0 ? votes : passes;
      if (outcome === conflicts) leftOut.conflicts += agree + disagree;
      else if (outcome === votes) {
        leftOut.repeats += agree + disagree - 1;
        sides[votes.count] = agree > 0 ? 1 : -1;
      }
      outcome.person[outcome.count] = person;
      outcome.statement[outcome.count++] = source;
    }
  }
  const filled = ({ person, statement, count }: typeof votes): Entries => ({
    person: person.subarray(0, count),
    statement: statement.subarray(0, count),
  });
  return {
    votes: { ...filled(votes), stance: sides.subarray(0, votes.count) },
    passes: filled(passes),
    conflicts: filled(conflicts),
    leftOut,
  };
}
