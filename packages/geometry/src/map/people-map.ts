import { selectVectors, type Vectors, type Votes } from '@beliefspace/core';
import type { VoteMap } from '@beliefspace/groups';
import { personVectors } from '../people.js';
import type { VectorSource } from './map-input.js';
import { groupSeparation, type Separation } from './separation.js';

/** The people of the `VoteMap`, in its order. */
export interface PeopleMap {
  /** On the principal components of the beliefs. */
  scores: Vectors;
  untunedScores?: Vectors;
  /** For each attribute but the groups found in the votes, which lie apart by construction. */
  separations: (Separation & { attribute: string; vectors: VectorSource })[];
}

export function mapPeople(
  votes: Votes,
  { people, found }: VoteMap,
  sources: ReadonlyMap<VectorSource, Vectors>,
  beliefScores: Vectors,
  untunedScores?: Vectors,
): PeopleMap {
  const place = (vectors: Vectors): Vectors => selectVectors(personVectors(votes, vectors), people.order);
  const given = people.groupings.filter(({ attribute }) => attribute !== found.attribute);
  const separations = [...(given.length ? sources : [])].flatMap(([vectors, beliefs]) => {
    const placed = place(beliefs);
    return given.map((grouping) => ({ attribute: grouping.attribute, vectors, ...groupSeparation(placed, grouping) }));
  });
  // Projection is linear, so a person's scores are the mean of their beliefs' scores.
  return { scores: place(beliefScores), untunedScores: untunedScores && place(untunedScores), separations };
}
