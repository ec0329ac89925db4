import { nearestLevel } from '@beliefspace/dissonance';
import { cholesky, columnMoments, type Random, sum } from '@beliefspace/stats';
import type { ArmAnswers } from './mirror.js';

// Rounding to a few points and cutting at the scale's ends bend the symmetry that the mirror rests on. To measure by how
// much, this file simulates the experiment with no dissonance: answer = the arm's mean at the wave + a lasting
// level + noise, rounded to the scale, with the experiment's own means, spreads and correlations.

const ROUNDS = 12;

/** Standard normal draws for the level and the two noises, each a table of people by columns. */
type Draws = [Float64Array, Float64Array, Float64Array];

/** An item before rounding: the standard deviations of the level and the two noises, and each arm's two means. */
interface Latent {
  spreads: number[];
  means: number[][];
}

/** People come in pairs that swap their two noises, which cancels most of the simulation's own error. */
function drawPeople(count: number, size: number, factors: Float64Array[], random: Random): Draws {
  const draws: Draws = [new Float64Array(count * size), new Float64Array(count * size), new Float64Array(count * size)];
  const fresh = new Float64Array(size);
  for (let start = 0; start < count * size; start += 2 * size) {
    for (let part = 0; part < 3; part++) {
      const factor = factors[Math.min(part, 1)];
      for (let i = 0; i < size; i++) {
        fresh[i] = random.normal();
        let value = 0;
        for (let j = 0; j <= i; j++) value += factor[i * size + j] * fresh[j];
        draws[part][start + i] = draws[(3 - part) % 3][start + size + i] = value;
      }
    }
  }
  return draws;
}

/** One item's two answers, side by side, of the people in `draws`. */
function record(
  draws: Draws,
  size: number,
  item: number,
  spreads: number[],
  means: number[],
  levels: number,
): Float64Array {
  const answers = new Float64Array((2 * draws[0].length) / size);
  for (let row = 0, at = item; at < draws[0].length; row += 2, at += size) {
    const level = spreads[0] * draws[0][at];
    answers[row] = nearestLevel(means[0] + level + spreads[1] * draws[1][at], levels);
    answers[row + 1] = nearestLevel(means[1] + level + spreads[2] * draws[2][at], levels);
  }
  return answers;
}

/** The variances of the level and the two noises that a covariance matrix of before and after shows. */
function parts(before: number, both: number, after: number): number[] {
  return [both, before - both, after - both].map((variance) => Math.max(variance, 1e-3 * (before + after) + 1e-9));
}

/** Moves an item's latent means and spreads until its rounded answers show the observed ones. */
function fitLatent(
  observed: { parts: number[]; means: number[][] },
  shares: number[],
  draws: Draws[],
  levels: number,
): Latent & { gain: number } {
  let spreads = observed.parts.map(Math.sqrt);
  let { means } = observed;
  let gain = 1;
  for (let round = 0; round < ROUNDS; round++) {
    const shown = draws.map((arm, at) => columnMoments(record(arm, 1, 0, spreads, means[at], levels), 2));
    const pooled = (cell: number): number => sum(shown.map(({ covariance }, at) => shares[at] * covariance[cell]));
    const simulated = parts(pooled(0), pooled(1), pooled(3));
    gain = Math.min(1, Math.max(0.3, Math.sqrt(simulated[0]) / spreads[0]));
    spreads = spreads.map(
      (spread, k) => spread * Math.min(1.4, Math.max(0.7, Math.sqrt(observed.parts[k] / simulated[k]))),
    );
    means = means.map((pair, at) =>
      pair.map((mean, wave) => mean + (observed.means[at][wave] - shown[at].mean[wave]) / gain),
    );
  }
  return { spreads, means, gain };
}

/** The Cholesky factor of estimated correlations, shrunk towards zero as far as it takes to have one. */
function correlationFactor(size: number, correlation: (i: number, j: number) => number): Float64Array {
  const estimate = new Float64Array(size * size).map((_, at) =>
    Math.max(-1, Math.min(1, correlation(Math.floor(at / size), at % size))),
  );
  for (let kept = 1; ; kept *= 0.95) {
    const factor = cholesky(
      estimate.map((value, at) => (at % (size + 1) ? kept * value : 1)),
      size,
    );
    if (factor) return factor;
  }
}

/** Simulates some arms without dissonance, in their proportions, with about `count` people. */
export function simulateNullExperiment(
  arms: readonly ArmAnswers[],
  levels: readonly number[],
  count: number,
  random: Random,
): ArmAnswers[] {
  const size = levels.length;
  const total = sum(arms.map(({ people }) => people.length));
  const shares = arms.map(({ people }) => people.length / total);
  const counts = shares.map((share) => 2 * Math.ceil((share * count) / 2));
  const moments = arms.map(({ people, before, after }) => {
    const both = new Float64Array(2 * before.length);
    for (let row = 0; row < people.length; row++) {
      both.set(before.subarray(row * size, (row + 1) * size), 2 * row * size);
      both.set(after.subarray(row * size, (row + 1) * size), (2 * row + 1) * size);
    }
    return columnMoments(both, 2 * size);
  });
  const pooled = (i: number, j: number): number =>
    sum(moments.map(({ covariance }, at) => shares[at] * covariance[i * 2 * size + j]));
  const single = counts.map((people) => drawPeople(people, 1, [Float64Array.of(1), Float64Array.of(1)], random));
  const items = levels.map((points, i) => {
    const means = moments.map(({ mean }) => [mean[i], mean[size + i]]);
    return fitLatent(
      { parts: parts(pooled(i, i), pooled(i, size + i), pooled(size + i, size + i)), means },
      shares,
      single,
      points,
    );
  });
  // Rounding and cutting scale a covariance between two items by the product of their gains.
  const unit = (i: number, j: number, part: number): number =>
    items[i].gain * items[j].gain * items[i].spreads[part] * items[j].spreads[part];
  const lasting = (i: number, j: number): number => (pooled(i, size + j) + pooled(j, size + i)) / 2;
  const passing = (i: number, j: number): number => pooled(i, j) + pooled(size + i, size + j) - 2 * lasting(i, j);
  const factors = [
    correlationFactor(size, (i, j) => lasting(i, j) / unit(i, j, 0)),
    correlationFactor(size, (i, j) => passing(i, j) / (unit(i, j, 1) + unit(i, j, 2))),
  ];
  return counts.map((people, at) => {
    const draws = drawPeople(people, size, factors, random);
    const arm = {
      people: new Int32Array(people),
      before: new Float64Array(people * size),
      after: new Float64Array(people * size),
    };
    items.forEach(({ spreads, means }, item) => {
      const answers = record(draws, size, item, spreads, means[at], levels[item]);
      for (let row = 0; row < people; row++) {
        arm.before[row * size + item] = answers[2 * row];
        arm.after[row * size + item] = answers[2 * row + 1];
      }
    });
    return arm;
  });
}
