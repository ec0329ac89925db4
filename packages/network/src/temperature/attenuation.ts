import { clamp, sum } from '@beliefspace/stats';
import type { Graded } from './grades.js';
import { NORMAL } from './latent-scale.js';

// Grading weakens a correlation, and more so as answers crowd against an end of the scale. By Mehler's formula, two
// answers whose latent correlation is rho correlate by the sum over m of a_m b_m rho^m, where a and b are their
// coefficients in Hermite polynomials.

const TERMS = 12;

/** The coefficients of an item's standardised answer at one wave. `cuts` are its cells' thresholds in standard units. */
export function hermiteCoefficients(
  { counts, scores, waves }: Graded,
  cuts: Float64Array[],
  wave: number,
): Float64Array {
  const coefficients = new Float64Array(TERMS);
  let [people, variance] = [0, 0];
  for (let cell = wave; cell < counts.length; cell += waves) {
    const size = sum(counts[cell]);
    let [first, second] = [scores[0], scores[0] ** 2];
    cuts[cell].forEach((z, k) => {
      const above = NORMAL.below(-z);
      first += above * (scores[k + 1] - scores[k]);
      second += above * (scores[k + 1] ** 2 - scores[k] ** 2);
      const step = size * (scores[k + 1] - scores[k]) * NORMAL.density(z);
      for (let m = 1, earlier = 0, polynomial = 1; m <= TERMS; m++) {
        coefficients[m - 1] += (step * polynomial) / Math.sqrt(m);
        const next = (z * polynomial - Math.sqrt(m - 1) * earlier) / Math.sqrt(m);
        earlier = polynomial;
        polynomial = next;
      }
    });
    people += size;
    variance += size * (second - first * first);
  }
  return coefficients.map((total) => total / Math.sqrt(people * variance));
}

/** The latent correlation behind a recorded one, by Newton's method, and how fast it moves with the recorded one. */
export function latentCorrelation(recorded: number, a: Float64Array, b: Float64Array): { rho: number; gain: number } {
  let [rho, slope] = [0, 1];
  for (let round = 0; round < 6; round++) {
    let value = 0;
    slope = 0;
    for (let m = 0, power = 1; m < TERMS; m++, power *= rho) {
      value += a[m] * b[m] * power * rho;
      slope += (m + 1) * a[m] * b[m] * power;
    }
    slope = Math.max(slope, (a[0] * b[0]) / 4);
    rho = clamp(rho + (recorded - value) / slope, -0.98, 0.98);
  }
  return { rho, gain: 1 / slope };
}
