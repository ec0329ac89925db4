import { expect, test } from '@jest/globals';
import { groupPeople, groupSeparation } from '../src/index.js';
import { camps, normalVectors, vectorsOf, votesOf } from './map-helpers.js';

const ids = (count) => votesOf(count, [], () => 0).people;

test('separation is complete for distinct groups, and at chance for noise in many dimensions', () => {
  const [grouping] = groupPeople(
    ids(200),
    camps(200, (p) => (p % 2 ? 'a' : 'b')),
  );
  const apart = vectorsOf(ids(200).map((_, p) => [p % 2, 1]));
  expect(groupSeparation(apart, grouping)).toEqual({ variance: 1, accuracy: expect.closeTo(1, 9) });
  const noise = groupSeparation(normalVectors(200, 500), grouping);
  expect(noise.variance).toBeLessThan(0.002);
  expect(Math.abs(noise.accuracy - 0.5)).toBeLessThan(0.13);
});
