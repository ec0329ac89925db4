import { assignFolds, createVectors, splitVotes, vectorAt } from '@beliefspace/core';
import { simulateVoters } from '@beliefspace/data';
import { euclideanDistance } from '@beliefspace/geometry';
import { fitPredictor } from '@beliefspace/prediction';
import { createRandom } from '@beliefspace/stats';
import { sampleTriplets, tripletAccuracy } from '@beliefspace/triplets';
import { expect, test } from '@jest/globals';

test('on sparse simulated votes, the targets get nearly as many held-out triplets right as the true chances', () => {
  const { votes, chance } = simulateVoters({ statements: 2000, people: 1300, votes: 6400, longTailed: true, seed: 2 });
  const { train, test: unseen } = splitVotes(votes, assignFolds(votes, 5, 1), 0);
  // A stand-in for an encoder: each of the twenty proposals has a direction, and each wording adds noise.
  const random = createRandom(1);
  const untuned = createVectors(4000, 48);
  for (const index of votes.statements.keys()) {
    const topic = Array.from({ length: 48 }, (_, i) => Number(i === index % 20) + 0.07 * random.normal());
    for (const belief of [2 * index, 2 * index + 1]) vectorAt(untuned, belief).set(topic);
  }
  const targets = fitPredictor(train, untuned, { place: true, factors: 2 }).beliefs;

  const holders = (belief) =>
    Array.from({ length: 100 }, (_, person) => Math.abs((belief % 2) - chance(person, belief >> 1)));
  const triplets = sampleTriplets(unseen);
  const best = tripletAccuracy(triplets, (a, b) => euclideanDistance(holders(a), holders(b)));
  const ours = tripletAccuracy(triplets, (a, b) => euclideanDistance(vectorAt(targets, a), vectorAt(targets, b)));
  expect(ours).toBeGreaterThan(best - 0.05);
});
