import { addScaled, type Random } from '@beliefspace/stats';
import type { Ising } from '../result/survey.js';
import { findGaps, sweep } from './gibbs.js';

const BURN_IN = 10;
const SWEEPS = 40;

/** The mean of each gap on [-1, 1] given the rest of its row, by Gibbs sampling. `answers` are -1, 1 and NaN. */
export function predictGaps(
  { weights, matchedThresholds }: Ising,
  answers: Float64Array,
  random: Random,
): Float64Array {
  const slopes = Float64Array.from(weights.flatMap((row, item) => row.with(item, matchedThresholds[item])));
  const rows = answers.map((answer) => Number(Number.isNaN(answer) ? random.uniform() < 0.5 : answer > 0));
  const { gaps } = findGaps(answers);
  const chances = rows.slice();
  const means = new Float64Array(answers.length).fill(-1);
  for (let round = 0; round < BURN_IN + SWEEPS; round++) {
    sweep(slopes, weights.length, rows, gaps, chances, random);
    if (round >= BURN_IN) addScaled(means, chances, 2 / SWEEPS);
  }
  return means;
}
