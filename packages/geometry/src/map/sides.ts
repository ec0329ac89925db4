import {
  historyLengths,
  indexRows,
  rowsOf,
  type Stance,
  statementKey,
  statementOf,
  type Vectors,
  type Votes,
  vectorAt,
  voteColumns,
  votedBeliefs,
} from '@beliefspace/core';
import { personVectors } from '../people.js';

/** Visits the people who took a stance on an issue. `position` is reused from one call to the next. */
export type SideVisitor = (issue: number, visit: (position: Float32Array, stance: Stance) => void) => void;

/** Turns the mean of `count` vectors into the mean of the others. */
function removeFromMean(mean: Float32Array, count: number, vector: Float32Array): void {
  const pull = 1 / (count - 1);
  for (let i = 0; i < mean.length; i++) mean[i] += pull * (mean[i] - vector[i]);
}

/**
 * Places the people on each side of the issues in `stances` by their `votes`, matched by id. A vote on the issue
 * itself, or on a statement that differs from it only in case, spacing or punctuation, is left out of the person's
 * mean: it would part the two sides by construction. People with no other vote are passed over.
 */
export function sideVisitor(votes: Votes, beliefs: Vectors, stances: Votes): SideVisitor {
  const people = personVectors(votes, beliefs);
  const lengths = historyLengths(votes);
  const positions = new Map(votes.people.map((id, person) => [id, person]));
  const personOf = stances.people.map((id) => positions.get(id) ?? -1);

  // A key that is empty (a statement of punctuation alone) would join unrelated statements.
  const keyOf = (text: string): string => statementKey(text) || text;
  const keys = votes.statements.map(({ text }) => keyOf(text));
  const keyIndex = new Map(keys.map((key, statement) => [key, statement]));
  const keyOfStatement = keys.map((key) => keyIndex.get(key) ?? 0);
  const held = votedBeliefs(votes);
  const voter = voteColumns(votes).person;
  const byKey = indexRows(
    held.map((belief) => keyOfStatement[statementOf(belief)]),
    keys.length,
  );
  const { person, statement, stance } = voteColumns(stances);
  const byIssue = indexRows(statement, stances.statements.length);
  const position = new Float32Array(beliefs.dimensions);

  return (issue, visit) => {
    const key = keyIndex.get(keyOf(stances.statements[issue].text));
    const own = new Map<number, number[]>();
    for (const row of key === undefined ? [] : rowsOf(byKey, key))
      own.set(voter[row], [...(own.get(voter[row]) ?? []), held[row]]);
    for (const row of rowsOf(byIssue, issue)) {
      const who = personOf[person[row]];
      const leftOut = own.get(who) ?? [];
      if (who < 0 || lengths[who] === leftOut.length) continue;
      position.set(vectorAt(people, who));
      for (let i = 0; i < leftOut.length; i++)
        removeFromMean(position, lengths[who] - i, vectorAt(beliefs, leftOut[i]));
      visit(position, stance[row] as Stance);
    }
  };
}
