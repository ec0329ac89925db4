import { correlationTest, dotAt, linearRegression, range } from '@beliefspace/stats';
import type { Network } from '../result/model.js';
import type { Answers } from './answers.js';

/**
 * Energy against felt dissonance at each wave, among people whose answers are equally extreme. Extreme answers lower
 * energy by themselves, so the plain correlation also shows how strong views feel.
 */
export function testFeltEnergy(
  scores: Float64Array,
  energies: Network['energies'],
  { people, waves, size, values }: Answers,
): Network['feltDissonance'] {
  return Array.from(range(waves)).flatMap((wave) => {
    const rows = Array.from(range(people), (person) => person * waves + wave).filter(
      (row) => energies[Math.floor(row / waves)][wave] !== null && !Number.isNaN(scores[row]),
    );
    const extremity = rows.map((row) => dotAt(values, row * size, values, row * size, size));
    const controls = [extremity, extremity.map(Math.sqrt)];
    const [energy, felt] = [
      rows.map((row) => energies[Math.floor(row / waves)][wave] ?? 0),
      rows.map((row) => scores[row]),
    ];
    const slope = correlationTest(energy, felt) && linearRegression(felt, [...controls, energy])?.slopes[2];
    if (!slope || !Number.isFinite(slope.t)) return [];
    return [{ wave, people: rows.length, r: slope.t / Math.sqrt(slope.t ** 2 + slope.df), p: slope.p }];
  });
}
