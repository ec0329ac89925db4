import {
  createVectors,
  historyLengths,
  InputError,
  type Statement,
  type Vectors,
  type Votes,
  vectorAt,
  voteColumns,
  votedBeliefs,
} from '@beliefspace/core';
import { addScaled, checkMatrix } from '@beliefspace/stats';

export function checkBeliefs(statements: readonly Statement[], beliefs: Vectors): void {
  checkMatrix(beliefs);
  if (beliefs.count !== 2 * statements.length)
    throw new InputError(`${statements.length} statements need two vectors each, not ${beliefs.count} in all.`);
}

/**
 * Places each person at the mean of the beliefs they hold. `beliefs` has two vectors per statement, in the order of
 * `beliefOf`. A person without votes has no place and is left at zero: see `historyLengths`.
 */
export function personVectors(votes: Votes, beliefs: Vectors): Vectors {
  checkBeliefs(votes.statements, beliefs);
  const { person } = voteColumns(votes);
  const lengths = historyLengths(votes);
  const people = createVectors(votes.people.length, beliefs.dimensions);
  votedBeliefs(votes).forEach((belief, row) => {
    addScaled(vectorAt(people, person[row]), vectorAt(beliefs, belief), 1 / lengths[person[row]]);
  });
  return people;
}
