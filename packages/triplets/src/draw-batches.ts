import {
  beliefOf,
  createVotes,
  indexRows,
  rowsOf,
  type Stance,
  statementOf,
  type Votes,
  voteColumns,
} from '@beliefspace/core';
import type { Random } from '@beliefspace/stats';
import type { TripletBatch } from './batches.js';
import { indexCoVotes } from './co-votes.js';
import { sampleTriplets } from './sample.js';

/**
 * Draws batches of `size` beliefs, rounded down to whole statements but at least two. Statements join in pairs: one at
 * random, and one of its co-votes. The batch's triplets are `sampleTriplets` of the votes on those statements, so every
 * belief that is encoded serves as an anchor, and meets new positives and negatives each time.
 */
export function tripletBatches(votes: Votes, size: number): (random: Random) => TripletBatch {
  const { person, statement, stance } = voteColumns(votes);
  const coVotes = indexCoVotes(votes);
  const byStatement = indexRows(statement, votes.statements.length);
  const beliefsOf = (index: number): number[] => ([1, -1] as Stance[]).map((side) => beliefOf(index, side));
  const linked = [...votes.statements.keys()]
    .map((index) => beliefsOf(index).filter(coVotes.total))
    .filter(({ length }) => length);
  const count = Math.min(Math.max(size >> 1, 2), linked.length);

  return (random) => {
    const members = new Set<number>();
    while (members.size < count) {
      const sides = linked[random.integer(linked.length)];
      const anchor = sides[random.integer(sides.length)];
      members.add(statementOf(anchor));
      if (members.size < count) members.add(statementOf(coVotes.draw(anchor, random)));
    }
    const chosen = [...members];
    const rows = chosen.flatMap((index, place) => Array.from(rowsOf(byStatement, index), (row) => ({ row, place })));
    const voters = new Map([...new Set(rows.map(({ row }) => person[row]))].map((voter, place) => [voter, place]));
    const among = createVotes(
      Array.from(voters.keys(), (voter) => votes.people[voter]),
      chosen.map((index) => votes.statements[index]),
      {
        person: Int32Array.from(rows, ({ row }) => voters.get(person[row]) as number),
        statement: Int32Array.from(rows, ({ place }) => place),
        stance: Int8Array.from(rows, ({ row }) => stance[row]),
      },
    );
    return { beliefs: Int32Array.from(chosen.flatMap(beliefsOf)), ...sampleTriplets(among, random.integer(2 ** 31)) };
  };
}
