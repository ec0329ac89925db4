import { indexRows, rowsOf, type VoteColumns } from '@beliefspace/core';
import type { Ballots } from './ballots.js';
import type { LeftOut } from './options.js';

/** The start of the next run of rows that differ from `rows[start]` in `key`. */
function runEnd(rows: Int32Array, start: number, end: number, key: Int32Array, via: Int32Array): number {
  let next = start + 1;
  while (next < end && key[via[rows[next]]] === key[via[rows[start]]]) next++;
  return next;
}

/** The time from which one person's votes on one statement count. If a time is unknown, all of them do. */
function latestTime({ time, stance, unreadableTime }: Ballots, rows: Int32Array): number {
  const latest = rows.reduce((most, row) => Math.max(most, time[row]), -Infinity);
  if (Number.isNaN(latest) && unreadableTime && rows.some((row) => stance[row] !== stance[rows[0]]))
    throw unreadableTime;
  return latest;
}

/**
 * Leaves each person at most one vote on a statement. First the latest vote on each raw statement replaces earlier
 * ones. Of what remains on a statement and its duplicates, equal stances count once and opposite ones cancel.
 *
 * `rank` orders the raw statements so that duplicates are neighbours, and `merged` gives duplicates one number. The
 * votes come in the order of `people`, then of `rank`, and still name people and statements as the ballots do.
 */
export function settle(
  ballots: Ballots,
  people: Iterable<number>,
  rank: Int32Array,
  merged: Int32Array,
): VoteColumns & { leftOut: LeftOut } {
  const { count, statement, stance, time, blanks, rejected } = ballots;
  const leftOut: LeftOut = { passes: 0, blanks, revotes: 0, repeats: 0, conflicts: 0, rejected };
  const out = { person: new Int32Array(count), statement: new Int32Array(count), stance: new Int8Array(count) };
  let kept = 0;
  const byPerson = indexRows(ballots.person.subarray(0, count), ballots.people.length);
  for (const person of people) {
    const rows = rowsOf(byPerson, person);
    // One number per row lets the native sort do the work. It stays below 2^53 within the limits.
    const keys = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) keys[i] = rank[statement[rows[i]]] * count + rows[i];
    keys.sort();
    for (let i = 0; i < rows.length; i++) rows[i] = keys[i] % count;

    for (let i = 0; i < rows.length; ) {
      const end = runEnd(rows, i, rows.length, merged, statement);
      let [agree, disagree, source] = [0, 0, 0];
      while (i < end) {
        const rawEnd = runEnd(rows, i, end, rank, statement);
        const latest = rawEnd - i > 1 ? latestTime(ballots, rows.subarray(i, rawEnd)) : Number.NaN;
        for (; i < rawEnd; i++) {
          const row = rows[i];
          if (time[row] < latest) leftOut.revotes++;
          else if (stance[row] === 0) leftOut.passes++;
          else {
            if (agree + disagree === 0) source = statement[row];
            if (stance[row] > 0) agree++;
            else disagree++;
          }
        }
      }
      if (agree > 0 && disagree > 0) leftOut.conflicts += agree + disagree;
      else if (agree + disagree > 0) {
        leftOut.repeats += agree + disagree - 1;
        out.person[kept] = person;
        out.statement[kept] = source;
        out.stance[kept++] = agree > 0 ? 1 : -1;
      }
    }
  }
  return {
    person: out.person.subarray(0, kept),
    statement: out.statement.subarray(0, kept),
    stance: out.stance.subarray(0, kept),
    leftOut,
  };
}
