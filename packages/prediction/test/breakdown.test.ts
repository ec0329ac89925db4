import { createVotes } from '@beliefspace/core';
import { createRandom, sum } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import { breakDownPredictions } from '../src/index.js';

const [PEOPLE, STATEMENTS] = [200, 40];
const votes = createVotes(
  Array.from({ length: PEOPLE }, (_, p) => `p${p}`),
  Array.from({ length: STATEMENTS }, (_, s) => ({ id: `${s}`, text: `statement ${s}`, category: `c${s >> 3}` })),
  { person: Int32Array.of(0), statement: Int32Array.of(0), stance: Int8Array.of(1) },
);
const groups = votes.people.map((person, p) => ({ person, attribute: 'Camp', group: p % 2 ? 'a' : 'b' }));

/** Simulated votes whose d* rises with the statement, and whose chance of a hit is given. */
function simulate(seed: number, chance: (dissonance: number, person: number) => number) {
  const random = createRandom(seed);
  const rows = Array.from({ length: PEOPLE * STATEMENTS }, (_, row) => {
    const [person, statement] = [row % PEOPLE, Math.floor(row / PEOPLE)];
    const relativeDissonance = (statement + random.uniform()) / STATEMENTS;
    const [dMin, stance] = [1 + random.uniform(), random.uniform() < 0.5 ? 1 : -1];
    const nearest = random.uniform() < chance(relativeDissonance, person) ? stance : -stance;
    const dMax = dMin * (1 + relativeDissonance);
    return {
      person,
      statement,
      stance,
      nearest,
      dMin,
      dMax,
      relativeDissonance,
      pAgree: 0.5,
      historyLength: 1 + person,
    };
  });
  return { rows, columns: Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])])) };
}

const accuracyOf = (rows) => rows.filter((row) => row.stance === row.nearest).length / rows.length;

test('every bin and cell scores exactly the votes in it', () => {
  const { rows, columns } = simulate(1, (d) => 0.5 + 0.45 * d);
  const result = breakDownPredictions(columns, votes, groups);
  const inside = (value, [from, to]) => value >= from && value < to;
  const measures = {
    dissonance: (row) => row.relativeDissonance,
    history: (row) => row.historyLength,
    dMin: (row) => row.dMin,
    dMax: (row) => row.dMax,
    dAvg: (row) => (row.dMin + row.dMax) / 2,
  };
  for (const [name, measure] of Object.entries(measures)) {
    expect(sum(result[name].map(({ votes }) => votes))).toBeGreaterThan(0.98 * rows.length);
    for (const bin of result[name]) {
      const own = rows.filter((row) => inside(measure(row), [bin.from, bin.to]));
      expect(bin).toMatchObject({ votes: own.length, accuracy: accuracyOf(own) });
    }
  }
  for (const cell of result.heatMap)
    expect(cell.accuracy).toBe(
      accuracyOf(rows.filter((row) => inside(row.dMin, cell.dMin) && inside(row.dMax, cell.dMax))),
    );
  expect(result.dissonance.map(({ from }) => from)).toEqual([0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
  expect(result.history.at(-1).upTo.accuracy).toBe(accuracyOf(rows));
  expect(result.categories.map(({ category }) => category)).toEqual(['c4', 'c3', 'c2', 'c1', 'c0']);
  expect(result.categoryCorrelation.r).toBeGreaterThan(0.98);
});

test('the group test finds a real difference, and is not fooled by differences between people', () => {
  const testsOf = (seed, chance) =>
    breakDownPredictions(simulate(seed, chance).columns, votes, groups).groupings[0].tests;
  expect(testsOf(1, (_, p) => (p % 2 ? 0.8 : 0.55)).every((t) => t.difference > 0 && t.adjustedP < 0.05)).toBe(true);
  const tests = Array.from({ length: 16 }, (_, seed) => {
    const random = createRandom(seed, 1);
    const own = Array.from({ length: PEOPLE }, () => (random.uniform() < 0.5 ? 0.05 : 0.95));
    return testsOf(seed, (_, person) => own[person]);
  }).flat();
  const alarms = (key) => tests.filter((t) => t[key] < 0.05).length / tests.length;
  expect(alarms('p')).toBeLessThan(0.1);
  expect(alarms('paperP')).toBeGreaterThan(0.2);
});
