import { expect, test } from '@jest/globals';
import { answerEnergies, checkStoredNetwork, simulateNudges } from '../src/index.js';

// A result as format 1 stores it. Every later release must go on reading this.
const scale = { range: [1, 5], reversed: false, kind: null, levels: 5 };
const stored = {
  formatVersion: 1,
  items: ['hub', 'friend', 'foe', '__proto__'],
  scales: [scale, scale, { ...scale, reversed: true }, scale],
  specifications: [{ temperatures: [0.3, 0.2] }],
  network: {
    specification: 0,
    couplings: [
      [0, 0.4, -0.3, 0],
      [0.4, 0, 0, 0],
      [-0.3, 0, 0, 0],
      [0, 0, 0, 0],
    ],
  },
  latestAnswers: [[0, 0, 0, 0], null],
};
const answers = (text) => JSON.parse(`{"hub": 5, "friend": 4, "foe": 5${text}}`);

test('new answers get their energies', () => {
  const { energy, beliefs } = answerEnergies(checkStoredNetwork(stored, 'x'), answers(', "__proto__": 1'));
  expect(energy).toBeCloseTo(-0.5, 12);
  expect(beliefs.map((belief) => belief.energy)).toEqual(
    [-0.5, -0.2, -0.3, 0].map((value) => expect.closeTo(value, 12)),
  );
  expect(() => answerEnergies(stored, answers(''))).toThrow(/"__proto__" is missing or out of range.*1 to 5/);
  expect(() => answerEnergies(stored, answers(', "hup": 1'))).toThrow(/no item "hup"/);
});

test('a damaged or later result is refused', () => {
  for (const broken of [
    null,
    [],
    { ...stored, scales: [] },
    { ...stored, latestAnswers: [[0]] },
    { ...stored, network: {} },
  ]) {
    expect(() => checkStoredNetwork(broken, 'x')).toThrow(/x is not a whole network result/);
  }
  expect(() => checkStoredNetwork({ ...stored, formatVersion: 2 }, 'x')).toThrow(/later release/);
});

test('a nudge moves the neighbours to their Boltzmann means, and the hub most', async () => {
  const { ranking, scenario, settings } = await simulateNudges(stored, {
    sweeps: 12,
    runs: 3000,
    nudges: [{ item: 'hub', amount: 1 }],
  });
  const meanUnder = (field) => {
    const weights = [-1, -0.5, 0, 0.5, 1].map((belief) => [belief, Math.exp((belief * field) / 0.2)]);
    return (
      weights.reduce((total, [belief, weight]) => total + belief * weight, 0) /
      weights.reduce((total, [, weight]) => total + weight, 0)
    );
  };
  expect(settings.temperature).toBe(0.2);
  expect(scenario.shifts).toEqual([1, meanUnder(0.4), meanUnder(-0.3), 0].map((shift) => expect.closeTo(shift, 1)));
  expect(scenario.energyChange).toBeCloseTo(-0.4 * meanUnder(0.4) + 0.3 * meanUnder(-0.3), 1);
  expect(ranking[0].nudges[0].item).toBe('hub');
  expect(ranking[3]).toMatchObject({ nudges: [{ item: '__proto__' }], movement: 0, energyChange: 0 });
});

test.each([{ temperature: 0 }, { sweeps: 0 }, { amount: 3 }, { nudges: [{ item: 'nobody' }] }])(
  '%j is refused',
  async (options) => {
    await expect(simulateNudges(stored, options)).rejects.toMatchObject({ name: 'InputError' });
  },
);
