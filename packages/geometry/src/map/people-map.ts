import { selectVectors, type Vectors } from '@beliefspace/core';
import { range } from '@beliefspace/stats';
import { historyLengths, personVectors } from '../people.js';
import { type Grouping, groupPeople } from './groups.js';
import type { MapInput } from './map-input.js';
import { groupSeparation, type Separation } from './separation.js';

/** The people who voted, in order of their first coordinate, so that the order says nothing about who they are. */
export interface PeopleMap {
  ids?: string[];
  /** On the principal components of the beliefs. */
  scores: Vectors;
  untunedScores?: Vectors;
  groupings: (Grouping & { separation: Separation; untunedSeparation?: Separation })[];
}

export function mapPeople(
  { votes, beliefs, untunedBeliefs, groups = [] }: MapInput,
  beliefScores: Vectors,
  untunedScores: Vectors | undefined,
  keepIds: boolean,
): PeopleMap {
  // Projection is linear, so a person's scores are the mean of their beliefs' scores.
  const scores = personVectors(votes, beliefScores);
  const first = (person: number): number => scores.values[person * scores.dimensions];
  const lengths = historyLengths(votes);
  const order = range(lengths.length)
    .filter((person) => lengths[person] > 0)
    .sort((a, b) => first(a) - first(b));
  const ids = Array.from(order, (person) => votes.people[person]);
  const place = (vectors: Vectors): Vectors => selectVectors(personVectors(votes, vectors), order);
  const groupings = groupPeople(ids, groups);
  const [tuned, untuned] = [beliefs, untunedBeliefs].map((vectors) => {
    if (!vectors || !groupings.length) return [];
    const people = place(vectors);
    return groupings.map((grouping) => groupSeparation(people, grouping));
  });
  return {
    ids: keepIds ? ids : undefined,
    scores: selectVectors(scores, order),
    untunedScores: untunedScores && place(untunedScores),
    groupings: groupings.map((grouping, i) => ({ ...grouping, separation: tuned[i], untunedSeparation: untuned[i] })),
  };
}
