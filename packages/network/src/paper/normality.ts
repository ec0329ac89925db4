import { leadingEigen, mean, normalQuantile, quantileSorted, standardDeviation, sum } from '@beliefspace/stats';
import { type Answers, countAnswered, sheetOf } from '../analysis/answers.js';
import type { Scores } from '../analysis/scores.js';
import type { Normality } from '../result/paper.js';

const PLOT_POINTS = 99;
const BIN_WIDTH = 0.25;

function shapeOf(values: Float64Array): { skewness: number; excessKurtosis: number } {
  const centre = mean(values);
  let [second, third, fourth] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const gap = values[i] - centre;
    second += (gap * gap) / values.length;
    third += (gap * gap * gap) / values.length;
    fourth += (gap * gap * gap * gap) / values.length;
  }
  return { skewness: third / second ** 1.5, excessKurtosis: fourth / second ** 2 - 3 };
}

/** How normal the residuals are, of the answers that were given. The component leaves out half-empty sheets. */
export function checkNormality(answers: Answers, residuals: Scores, covariance: Float64Array): Normality {
  const { people, waves, size, values } = answers;
  const direction = leadingEigen(covariance, size, 1).vectors.values;
  // An eigenvector's sign is free, and the skewness depends on it.
  if (sum(direction.map((value, i) => value * (1 + i / size))) < 0) direction.set(direction.map((value) => -value));
  const counts = residuals.map((_, wave) =>
    Array.from({ length: people }, (_, person) => countAnswered(sheetOf(answers, person, wave))),
  );
  const most = counts.flat().reduce((a, b) => Math.max(a, b));
  const projections: number[] = [];
  residuals.forEach((table, wave) => {
    for (let person = 0; person < people; person++) {
      let score = 0;
      for (let i = 0; i < size; i++) score += direction[i] * table[person * size + i];
      if (counts[wave][person] > most / 2) projections.push(score);
    }
  });
  const [centre, spread] = [mean(projections), standardDeviation(projections) || 1];
  const sorted = Float64Array.from(projections, (score) => (score - centre) / spread).sort();
  const firstBin = Math.floor(sorted[0] / BIN_WIDTH);
  const bins = new Float64Array(Math.floor(sorted[sorted.length - 1] / BIN_WIDTH) - firstBin + 1);
  for (const score of sorted) bins[Math.floor(score / BIN_WIDTH) - firstBin] += 1 / sorted.length / BIN_WIDTH;
  const given = new Float64Array(people * waves);
  return {
    ...shapeOf(sorted),
    quantiles: Array.from({ length: PLOT_POINTS }, (_, k) => {
      const probability = (k + 0.5) / PLOT_POINTS;
      return { normal: normalQuantile(probability), observed: quantileSorted(sorted, probability) };
    }),
    histogram: Array.from(bins, (density, k) => ({
      from: (firstBin + k) * BIN_WIDTH,
      to: (firstBin + k + 1) * BIN_WIDTH,
      density,
    })),
    items: Array.from({ length: size }, (_, item) => {
      let count = 0;
      for (let person = 0; person < people; person++) {
        for (let wave = 0; wave < waves; wave++) {
          if (!Number.isNaN(values[(person * waves + wave) * size + item]))
            given[count++] = residuals[wave][person * size + item];
        }
      }
      return shapeOf(given.subarray(0, count));
    }),
  };
}
