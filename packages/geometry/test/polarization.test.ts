import { filterVotes, vectorAt, voteColumns } from '@beliefspace/core';
import { createRandom, mean } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { cosineDistance, euclideanDistance, personVectors, polarization } from '../src/index.js';
import { normalVectors, texts, votesOf } from './map-helpers.js';

/** The definition, the slow way: drop the statements' votes, place everyone again, and average each side. */
function byDefinition(votes, beliefs, dropped: number[], stanceOf: (person: number) => number) {
  const rest = filterVotes(votes, (row) => !dropped.includes(voteColumns(votes).statement[row]));
  const people = personVectors(rest, beliefs);
  const [pro, con] = [1, -1].map((side) => {
    const members = [...new Set(voteColumns(rest).person)].filter((person) => stanceOf(person) === side);
    return Array.from({ length: beliefs.dimensions }, (_, j) => mean(members.map((p) => vectorAt(people, p)[j])));
  });
  return {
    euclidean: expect.closeTo(euclideanDistance(pro, con), 5),
    cosine: expect.closeTo(cosineDistance(pro, con), 4),
  };
}

const randomTable = (people: number, statements: number, seed: number, draw = (u) => Math.floor(3 * u) - 1) => {
  const random = createRandom(seed);
  return Array.from({ length: people }, () => Array.from({ length: statements }, (_, s) => draw(random.uniform(), s)));
};

test('each distance leaves out the vote on its own issue', () => {
  fc.assert(
    fc.property(fc.nat(1000), (seed) => {
      const table = randomTable(60, 4, seed);
      const [votes, beliefs] = [votesOf(60, texts(4), (p, s) => table[p][s]), normalVectors(8, 5, seed)];
      const rows = polarization(votes, beliefs);
      expect(rows).toHaveLength(4);
      for (const row of rows)
        expect(row).toMatchObject(byDefinition(votes, beliefs, [row.issue], (p) => table[p][row.issue]));
    }),
    { seed: 1, numRuns: 10 },
  );
});

test('a survey is matched by id, and its wording by key', () => {
  const table = randomTable(60, 4, 1);
  const votes = votesOf(60, ['God exists', 'god exists!', 'Cats', 'Dogs'], (p, s) => table[p][s]);
  const stanceOf = (person) => (person % 3 ? 1 : -1);
  const answers = votesOf(70, ['GOD EXISTS.', 'Something new'], (p) => stanceOf(69 - p));
  const beliefs = normalVectors(8, 5);
  const rows = polarization(votes, beliefs, { ...answers, people: answers.people.toReversed() });
  expect(rows.find(({ issue }) => issue === 0)).toMatchObject(byDefinition(votes, beliefs, [0, 1], stanceOf));
  expect(rows.find(({ issue }) => issue === 1)).toMatchObject(byDefinition(votes, beliefs, [], stanceOf));
});

test('on random votes, chance accounts for the distance whatever the size of the sides', () => {
  const table = randomTable(200, 120, 1, (u, s) => (u < (s % 2 ? 0.5 : 0.93) ? 1 : -1));
  const rows = polarization(
    votesOf(200, texts(120), (p, s) => table[p][s]),
    normalVectors(240, 40),
  );
  for (const parity of [0, 1]) {
    const ratios = rows.filter(({ issue }) => issue % 2 === parity).map((row) => (row.euclidean / row.chance) ** 2);
    expect(Math.abs(mean(ratios) - 1)).toBeLessThan(0.15);
  }
  expect(rows.every(({ score }) => score === null || score < 0)).toBe(true);
});

test('a statement that nearly everyone agrees on is not ranked, however odd its opponents', () => {
  // Eight people disagree with everything; the camps split only the last three statements.
  const votes = votesOf(200, texts(12), (p, s) => (p < 8 || (s > 8 && p % 2) ? -1 : 1));
  const rows = polarization(votes, normalVectors(24, 30));
  const unanimous = rows.find(({ issue }) => issue === 0);
  expect(unanimous.euclidean).toBeGreaterThan(rows[0].euclidean);
  expect(
    rows
      .filter(({ score }) => score !== null)
      .map(({ issue }) => issue)
      .sort(),
  ).toEqual([10, 11, 9]);
  expect(rows[0].issue).toBeGreaterThan(8);
});
