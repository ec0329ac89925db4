import { vectorAt } from '@beliefspace/core';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { euclideanDistance, nearestBeliefs, umapLayout } from '../src/index.js';
import { normalVectors } from './map-helpers.js';

test('the nearest beliefs are the head of a full sort', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 80 }), fc.nat(100), (size, count) => {
      const beliefs = normalVectors(size, 5, size);
      const query = vectorAt(beliefs, 0);
      const all = Array.from({ length: size }, (_, belief) => ({
        belief,
        distance: euclideanDistance(vectorAt(beliefs, belief), query),
      })).sort((a, b) => a.distance - b.distance);
      expect(nearestBeliefs(beliefs, query, { count, exclude: 0 })).toEqual(all.slice(1, count + 1));
    }),
    { seed: 1 },
  );
});

test.each([90, 60])('UMAP fitted to %i of 90 vectors keeps three clusters apart, repeatably', async (limit) => {
  const vectors = normalVectors(90, 12);
  for (let i = 0; i < 90; i++) vectorAt(vectors, i)[i % 3] += 15;
  const { points, fitted } = await umapLayout(vectors, { limit });
  expect(fitted).toBe(limit);
  for (let i = 0; i < 90; i++)
    expect(nearestBeliefs(points, vectorAt(points, i), { exclude: i })[0].belief % 3).toBe(i % 3);
  expect((await umapLayout(vectors, { limit })).points).toEqual(points);
});
