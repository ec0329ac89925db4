import { voteColumns } from '@beliefspace/core';
import { pearson } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { simulateVoters } from '../src/index.js';

test('long-tailed voters have the asked size, distinct statements and one vote per pair', () => {
  const { votes } = simulateVoters({ people: 2000, statements: 3000, votes: 9500, longTailed: true });
  const { person, statement } = voteColumns(votes);
  expect(new Set(votes.statements.map(({ text }) => text)).size).toBe(3000);
  expect(new Set(Array.from(person, (voter, row) => `${voter} ${statement[row]}`)).size).toBe(9500);
  expect([new Set(person).size, new Set(statement).size]).toEqual([2000, 3000]);
  expect(person.filter((voter) => voter < 20).length).toBeGreaterThan(950);
});

test('the wording carries the ideology', () => {
  const { votes, ideology } = simulateVoters();
  const { person, statement, stance } = voteColumns(votes);
  const correlationOn = (words) => {
    const rows = [...stance.keys()].filter((row) => votes.statements[statement[row]].text.includes(words));
    return pearson(
      rows.map((row) => stance[row]),
      rows.map((row) => ideology[person[row]][0]),
    );
  };
  expect(correlationOn('cut business taxes')).toBeGreaterThan(0.5);
  expect(correlationOn('cap rents')).toBeLessThan(-0.5);
});

test('the seed fixes the votes', () => {
  const [a, b, c] = [1, 1, 2].map((seed) => voteColumns(simulateVoters({ seed }).votes));
  expect(a).toEqual(b);
  expect(a).not.toEqual(c);
});
