import { createRandom, sum } from '@beliefspace/stats';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { beliefEnergies, changeProbability, evolveBeliefs, networkEnergy } from '../src/energy/index.js';

const couplings = Float64Array.of(0, 0.5, -0.3, 0.5, 0, 0.2, -0.3, 0.2, 0);
const byHand = ([a, b, c]) => -(0.5 * a * b - 0.3 * a * c + 0.2 * b * c);

test('Equations 1 and 2', () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 3, maxLength: 3 }), (beliefs) => {
      expect(networkEnergy(couplings, beliefs)).toBeCloseTo(byHand(beliefs), 12);
      expect(sum(beliefEnergies(couplings, beliefs))).toBeCloseTo(2 * byHand(beliefs), 12);
    }),
    { seed: 1 },
  );
  expect(beliefEnergies(couplings, [1, 1, -1])[0]).toBeCloseTo(-0.8, 12);
  expect(changeProbability(-Math.log(3) / 2, 0.5)).toBeCloseTo(0.75, 12);
  expect([changeProbability(1, 1e-9), changeProbability(1, Infinity)]).toEqual([0, 0.5]);
});

test('in the long run, states follow the exact Boltzmann distribution', () => {
  const temperature = 0.4;
  const states = [-1, 1].flatMap((a) => [-1, 0, 1].flatMap((b) => [-1, -0.5, 0, 0.5, 1].map((c) => [a, b, c])));
  const weights = states.map((state) => Math.exp(-byHand(state) / temperature));
  const visits = new Map();
  const beliefs = Float64Array.of(1, 0, 0);
  const random = createRandom(1);
  const draws = 60_000;
  for (let draw = 0; draw < draws; draw++) {
    const key = evolveBeliefs(beliefs, { couplings, levels: [2, 3, 5], temperature }, 12, random).join();
    visits.set(key, (visits.get(key) ?? 0) + 1 / draws);
  }
  const totalVariation =
    sum(states.map((state, i) => Math.abs(visits.get(state.join()) - weights[i] / sum(weights)))) / 2;
  expect(totalVariation).toBeLessThan(0.015);
});

test('a held belief stays', () => {
  const beliefs = evolveBeliefs(
    Float64Array.of(0.3, 0.3, 0.3),
    { couplings, levels: [3, 3, 3], temperature: 1, held: [1] },
    200,
    createRandom(1),
  );
  expect(Array.from(beliefs, (belief) => belief === 0.3)).toEqual([false, true, false]);
});
