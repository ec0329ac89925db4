import type { VoteColumns } from '@beliefspace/core';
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

/** Above the limit on votes, and small enough that four times a statement's rank times this is exact in a double. */
const ROW_SPAN = 2 ** 27;

/**
 * Each ballot as one number, (4 rank + stance + 1) ROW_SPAN + row, with a person's side by side from `starts[person]`.
 * The native sort can order those, and nothing need be fetched from the scattered rows, which would wait for memory.
 */
function packByPerson(
  { count, people, person, statement, stance }: Ballots,
  rank: Int32Array,
): { starts: Int32Array; keys: Float64Array } {
  const starts = new Int32Array(people.length + 1);
  for (let row = 0; row < count; row++) starts[person[row] + 1]++;
  for (let index = 0; index < people.length; index++) starts[index + 1] += starts[index];
  const next = starts.slice();
  const keys = new Float64Array(count);
  for (let row = 0; row < count; row++)
    keys[next[person[row]]++] = (4 * rank[statement[row]] + stance[row] + 1) * ROW_SPAN + row;
  return { starts, keys };
}

const rankOf = (key: number): number => (key / ROW_SPAN) >> 2;
const stanceOf = (key: number): number => ((key / ROW_SPAN) & 3) - 1;
const timeOf = ({ time }: Ballots, key: number): number => time?.[key % ROW_SPAN] ?? Number.NaN;

/** The time from which one person's votes on one statement count. If a time is unknown, all of them do. */
function latestTime(ballots: Ballots, keys: Float64Array): number {
  const latest = keys.reduce((most, key) => Math.max(most, timeOf(ballots, key)), -Infinity);
  if (Number.isNaN(latest) && ballots.unreadableTime && keys.some((key) => stanceOf(key) !== stanceOf(keys[0])))
    throw ballots.unreadableTime;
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
  const { count, blanks, rejected } = ballots;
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
  const { starts, keys } = packByPerson(ballots, rank);
  const [rawAt, mergedAt] = [new Int32Array(rank.length), new Int32Array(rank.length)];
  for (const [raw, place] of rank.entries()) [rawAt[place], mergedAt[place]] = [raw, merged[raw]];
  const settlePerson = (person: number): void => {
    const last = starts[person + 1];
    keys.subarray(starts[person], last).sort();
    for (let i = starts[person]; i < last; ) {
      const statement = mergedAt[rankOf(keys[i])];
      let end = i + 1;
      while (end < last && mergedAt[rankOf(keys[end])] === statement) end++;
      let agree = 0;
      let disagree = 0;
      let source = rankOf(keys[i]);
      while (i < end) {
        let rawEnd = i + 1;
        while (rawEnd < end && (!hasIds || rankOf(keys[rawEnd]) === rankOf(keys[i]))) rawEnd++;
        const latest = rawEnd - i > 1 ? latestTime(ballots, keys.subarray(i, rawEnd)) : -Infinity;
        for (; i < rawEnd; i++) {
          const stance = stanceOf(keys[i]);
          if (latest > -Infinity && timeOf(ballots, keys[i]) < latest) leftOut.revotes++;
          else if (stance === 0) leftOut.passes++;
          else {
            if (agree + disagree === 0) source = rankOf(keys[i]);
            agree += (stance + 1) >> 1;
            disagree += (1 - stance) >> 1;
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
      outcome.statement[outcome.count++] = rawAt[source];
    }
  };
  for (const person of people) settlePerson(person);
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
