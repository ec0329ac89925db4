import { indexRows, type Votes, voteColumns } from '@beliefspace/core';

/** Some votes of one person. */
export interface Ballot {
  statement: Int32Array;
  stance: Int8Array;
}

export function ballotsOf(votes: Votes): Ballot[] {
  const columns = voteColumns(votes);
  const { starts, rows } = indexRows(columns.person, votes.people.length);
  const [statement, stance] = [new Int32Array(rows.length), new Int8Array(rows.length)];
  for (let i = 0; i < rows.length; i++) {
    statement[i] = columns.statement[rows[i]];
    stance[i] = columns.stance[rows[i]];
  }
  return votes.people.map((_, i) => ({
    statement: statement.subarray(starts[i], starts[i + 1]),
    stance: stance.subarray(starts[i], starts[i + 1]),
  }));
}
