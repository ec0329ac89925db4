import { createVotes, filterVotes, voteColumns } from '@beliefspace/core';
import { createRandom, mean } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { assignGroup, describeGroups, findGroups, mapVotes } from '../src/index.js';
import { simulateCamps } from './camps.js';

/** For each person, whether they are in the group that holds most of their camp. */
function placedRightly(groupOf, campOf): number[] {
  const home = [...new Set(campOf)].reduce((homes, camp) => {
    const counts = Array(7).fill(0);
    for (const [person, own] of campOf.entries()) if (own === camp) counts[groupOf[person]]++;
    return homes.set(camp, counts.indexOf(Math.max(...counts)));
  }, new Map());
  return campOf.map((camp, person) => Number(groupOf[person] === home.get(camp)));
}

test.each([1, 2, 3, 4, 5])('finds %i simulated camps and their members', (camps) => {
  const { votes, campOf } = simulateCamps({ camps, people: 200, apart: 2.5 });
  const { groups, groupOf, sizes, stability, distinct } = findGroups(votes, { resamples: 5 });
  expect(groups).toEqual([...'ABCDE'].slice(0, camps));
  expect(distinct).toBe(camps > 1);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(mean(placedRightly(groupOf, campOf))).toBeGreaterThan(0.9);
  expect(Math.min(...stability)).toBeGreaterThan(0.75);
});

test('people who differ only in how readily they agree are one group, and forced groups are not called distinct', () => {
  expect(findGroups(simulateCamps({ camps: 1, people: 200, agreeableness: 1.5 }).votes).groups).toEqual(['A']);
  const forced = findGroups(simulateCamps({ camps: 1, people: 100 }).votes, { count: 3, resamples: 1 });
  expect(forced.distinct).toBe(false);
});

test('a probability is about the chance of being placed rightly, however few votes people cast', () => {
  const { votes, campOf } = simulateCamps({ camps: 2, people: 1000, statements: 30, longTailed: true });
  const { groupOf, probability } = findGroups(votes, { count: 2, resamples: 1 });
  const right = placedRightly(groupOf, campOf);
  for (const sure of [false, true]) {
    const chosen = (_, person) => probability[person] > 0.9 === sure;
    expect(Math.abs(mean(right.filter(chosen)) - mean(probability.filter(chosen)))).toBeLessThan(0.07);
  }
});

test('a newcomer with a voter’s votes gets that voter’s group', () => {
  const { votes } = simulateCamps({ camps: 3, people: 150 });
  const found = findGroups(votes, { count: 3, resamples: 1 });
  const { person, statement, stance } = voteColumns(votes);
  for (let who = 0; who < 20; who++) {
    const own = [...person.keys()]
      .filter((row) => person[row] === who)
      .map((row) => ({ statement: statement[row], stance: stance[row] }));
    expect(assignGroup(found, own)).toEqual({
      group: found.groupOf[who],
      probability: expect.closeTo(found.probability[who], 1),
    });
  }
  expect(() => assignGroup(found, [])).toThrow(/at least one vote/);
  expect(() => assignGroup(found, [{ statement: 50, stance: 1 }])).toThrow(/statement/);
  expect(() => findGroups(votes, { count: 8 })).toThrow(/from 1 to 7/);
  expect(() => findGroups(filterVotes(votes, () => false))).toThrow(/needs votes/);
});

test('any small table gives each voter a group and a probability, and tallies that add up', () => {
  const random = createRandom(1);
  for (let run = 0; run < 24; run++) {
    const [people, statements, agreeing] = [1 + random.integer(25), 1 + random.integer(6), random.integer(3) / 2];
    const cells = [...Array(people * statements).keys()].filter((cell) => cell === 0 || random.uniform() < 0.6);
    const names = (count) => Array.from({ length: count }, (_, i) => String(i));
    const votes = createVotes(
      names(people),
      names(statements).map((id) => ({ id, text: id })),
      {
        person: cells.map((cell) => cell % people),
        statement: cells.map((cell) => Math.floor(cell / people)),
        stance: cells.map(() => (random.uniform() < agreeing ? 1 : -1)),
      },
    );
    const voters = new Set(voteColumns(votes).person).size;
    const count = run % 2 ? Math.min(voters, 3) : undefined;
    const described = describeGroups(votes, findGroups(votes, { count, resamples: 2 }));
    expect(described.people.filter(({ probability }) => probability > 0 && probability <= 1)).toHaveLength(voters);
    expect(
      described.statements
        .flatMap((row) => Object.values(row.groups))
        .reduce((total, { agree, disagree }) => total + agree + disagree, 0),
    ).toBe(cells.length);
    const { people: placed, beliefs, explained } = mapVotes({ votes }, { count, resamples: 1 });
    expect([...placed.scores.values, ...beliefs.values, ...explained].every(Number.isFinite)).toBe(true);
  }
});

test('the first axis is named by statements on which the camps differ, each on its holders’ side', () => {
  const { votes } = simulateCamps({ camps: 2, people: 200 });
  const { ends, beliefs, issues } = mapVotes({ votes }, { resamples: 1 });
  const divisive = issues.agreements[0].divisive.slice(0, 12).map(({ issue }) => issue);
  for (const [end, sign] of [
    ['low', -1],
    ['high', 1],
  ]) {
    expect(ends[0][end]).toHaveLength(3);
    for (const belief of ends[0][end]) {
      expect(divisive).toContain(belief >> 1);
      expect(Math.sign(beliefs.values[belief * beliefs.dimensions])).toBe(sign);
    }
  }
});

test('statements about the voter make no groups, and those who answered nothing else still get one', () => {
  const { votes } = simulateCamps({ camps: 2, people: 100, statements: 12, seen: 3, apart: 5 });
  const statements = votes.statements.map((own, i) => (i ? { ...own, text: `I am over ${20 + i}` } : own));
  const { groups, groupOf } = findGroups({ ...votes, statements });
  expect([groups, groupOf.includes(-1)]).toEqual([['A'], false]);
});

test('four camps on a square are not taken for two', () => {
  const { votes } = simulateCamps({ camps: 4, ring: 2, spread: 0.4, seed: 101 });
  expect(findGroups(votes, { resamples: 1 }).groups).toHaveLength(4);
});
