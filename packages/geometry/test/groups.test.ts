import { expect, test } from '@jest/globals';
import { groupAgreement, groupPeople, groupSeparation } from '../src/index.js';
import { camps, normalVectors, texts, vectorsOf, votesOf } from './map-helpers.js';

const ids = (count) => votesOf(count, [], () => 0).people;

test('small groups are left out, and so is an attribute that names individuals', () => {
  const names = camps(30, (p) => `name ${p}`).map((row) => ({ ...row, attribute: 'Name' }));
  const groupings = groupPeople(ids(30), [...names, ...camps(40, (p) => (p < 3 ? 'few' : p % 2 ? '__proto__' : 'b'))]);
  expect(groupings).toMatchObject([{ attribute: 'Camp', groups: ['__proto__', 'b'], leftOut: 3 }]);
  expect([...groupings[0].groupOf.slice(0, 5)]).toEqual([-1, -1, -1, 0, 1]);
});

test('gaps, their limits, and what divides and bridges', () => {
  // Statement 0 is Newcombe's (1998) worked example, 56/70 against 48/80, whose lower limit is 0.0524.
  const agreeing = [
    [56, 48],
    [5, 75],
    [3, 4],
    [35, 40],
  ];
  const votes = votesOf(150, texts(4), (p, s) => ((p < 70 ? p < agreeing[s][0] : p - 70 < agreeing[s][1]) ? 1 : -1));
  const [grouping] = groupPeople(
    votes.people,
    camps(150, (p) => (p < 70 ? 'a' : 'b')),
  );
  const { issues, divisive, bridging } = groupAgreement(votes, grouping);
  expect(issues[0]).toMatchObject({
    shares: [0.8, 0.6],
    gap: expect.closeTo(0.2, 9),
    gapLow: expect.closeTo(0.0524, 4),
  });
  expect(divisive.map(({ issue }) => issue)).toEqual([1, 0]);
  expect(bridging).toMatchObject([{ issue: 2, stance: -1 }]);
});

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
