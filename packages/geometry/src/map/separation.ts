import { type Vectors, vectorAt } from '@beliefspace/core';
import type { Grouping } from '@beliefspace/groups';
import { checkSameLength, euclideanDistance, mean, sum } from '@beliefspace/stats';
import { Centroid } from './centroid.js';

/** How far apart groups of people lie, in all dimensions. */
export interface Separation {
  /** The share of the variance that lies between the groups, less what chance gives (epsilon squared). */
  variance: number;
  /** The share of people nearest to their own group's centroid, computed without them, averaged over the groups. */
  accuracy: number;
}

export function groupSeparation(people: Vectors, { groups, groupOf }: Grouping): Separation {
  checkSameLength(groupOf, { length: people.count }, 'The grouping and the people');
  const members = [...groupOf.keys()].filter((person) => groupOf[person] >= 0);
  const everyone = new Centroid(people.dimensions);
  const centroids = groups.map(() => new Centroid(people.dimensions));
  for (const person of members) {
    everyone.add(vectorAt(people, person));
    centroids[groupOf[person]].add(vectorAt(people, person));
  }
  const means = centroids.map((centroid) => centroid.mean());
  const recall = groups.map(() => 0);
  for (const person of members) {
    const own = groupOf[person];
    const { count } = centroids[own];
    const distances = means.map((centre) => euclideanDistance(vectorAt(people, person), centre));
    // Without the person, their own centroid is n / (n - 1) times as far away.
    distances[own] *= count / (count - 1);
    if (distances.indexOf(Math.min(...distances)) === own) recall[own] += 1 / count;
  }
  const within = sum(centroids.map((centroid) => centroid.scatter())) / (members.length - groups.length);
  const total = everyone.scatter() / (members.length - 1);
  return { variance: total > 0 ? Math.max(0, 1 - within / total) : 0, accuracy: mean(recall) };
}
