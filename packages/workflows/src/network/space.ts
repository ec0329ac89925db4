import { beliefOf, InputError, quote, selectVectors, type Votes } from '@beliefspace/core';
import { statementIdentity } from '@beliefspace/data';
import { personVectors } from '@beliefspace/geometry';
import { openSpace } from '../space/index.js';

/** A saved space, with its two vectors for each statement of the votes, matched by text. */
export async function openSpaceOf(votes: Votes, dir: string) {
  const space = await openSpace(dir);
  const positions = new Map(space.votes.statements.map(({ text }, position) => [statementIdentity(text), position]));
  const beliefs = votes.statements.flatMap(({ text }) => {
    const position = positions.get(statementIdentity(text));
    if (position !== undefined) return [beliefOf(position, 1), beliefOf(position, -1)];
    throw new InputError(`The space has no statement ${quote(text)}. Name a space that was trained on these votes.`);
  });
  return { beliefs: selectVectors(space.beliefs, beliefs), personVectors };
}
