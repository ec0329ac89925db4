import { indexRows, rowsOf, type Votes, voteColumns, votedBeliefs } from '@beliefspace/core';
import type { Random } from '@beliefspace/stats';

/** Draws from the beliefs that are held together with a given one, each weighted by how many people hold both. */
export interface CoVotes {
  /** The sum of those weights. */
  total(belief: number): number;
  /** One draw. The belief's `total` must be above zero. */
  draw(belief: number, random: Random): number;
}

/**
 * The table of co-votes is never formed. Picking a holder of the belief in proportion to their other votes, then one
 * of those votes evenly, gives the same distribution in memory linear in the votes.
 */
export function indexCoVotes(votes: Votes): CoVotes {
  const { person } = voteColumns(votes);
  const beliefs = votedBeliefs(votes);
  const byPerson = indexRows(person, votes.people.length);
  const { starts, rows } = indexRows(beliefs, 2 * votes.statements.length);
  const cumulative = new Float64Array(rows.length + 1);
  rows.forEach((row, i) => {
    cumulative[i + 1] = cumulative[i] + rowsOf(byPerson, person[row]).length - 1;
  });
  const total = (belief: number): number => cumulative[starts[belief + 1]] - cumulative[starts[belief]];

  return {
    total,
    draw(belief, random) {
      const target = cumulative[starts[belief]] + random.integer(total(belief));
      let low = starts[belief];
      for (let high = starts[belief + 1]; high - low > 1; ) {
        const middle = (low + high) >> 1;
        if (cumulative[middle] <= target) low = middle;
        else high = middle;
      }
      // The remainder numbers the holder's other votes, which are in row order: step over the belief's own.
      const place = byPerson.starts[person[rows[low]]] + target - cumulative[low];
      return beliefs[byPerson.rows[byPerson.rows[place] < rows[low] ? place : place + 1]];
    },
  };
}
