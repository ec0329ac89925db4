import { columnMoments, correlationMatrix, correlationTest, mean, toRows, variance } from '@beliefspace/stats';
import { type Answers, givenAnswers } from '../analysis/answers.js';
import type { Estimate } from '../analysis/estimate.js';
import { residualScores } from '../analysis/scores.js';
import type { Completed } from '../missing/imputation.js';
import { pairValues } from '../model/graph.js';
import type { Checks, MultilevelCheck, VarianceCheck } from '../result/paper.js';
import { checkNormality } from './normality.js';

/** The mean variance of a person's answers to an item, among those who gave it two or more. */
function varianceWithin({ people, waves, size, values }: Answers, item: number): number {
  let [total, counted] = [0, 0];
  for (let person = 0; person < people; person++) {
    let count = 0;
    let centre = 0;
    let squares = 0;
    for (let wave = 0, at = person * waves * size + item; wave < waves; wave++, at += size) {
      if (Number.isNaN(values[at])) continue;
      // Welford's update, under which equal answers give exactly zero.
      const gap = values[at] - centre;
      centre += gap / ++count;
      squares += gap * (values[at] - centre);
    }
    if (count < 2) continue;
    total += squares / (count - 1);
    counted++;
  }
  return counted > 0 ? total / counted : 0;
}

function checkVariances(answers: Answers): VarianceCheck {
  const byWave = Array.from({ length: answers.waves }, (_, wave) => givenAnswers(answers, wave).map(variance));
  const between = byWave[0].map((_, item) => mean(byWave.map((variances) => variances[item])));
  const within = between.map((_, item) => varianceWithin(answers, item));
  return { within, between, correlation: correlationTest(within, between) };
}

function checkMultilevel({ values, waves, size, gaps }: Completed, residual: Float64Array): MultilevelCheck {
  const { covariance } = columnMoments(values, size);
  for (let wave = 0; gaps && wave < waves; wave++) {
    covariance.forEach((_, at) => {
      covariance[at] +=
        gaps.expected.uncertainty[(wave * size + Math.floor(at / size)) * waves * size + wave * size + (at % size)] /
        waves;
    });
  }
  const [uncorrected, corrected] = [covariance, residual].map((matrix) => correlationMatrix(matrix, size));
  const [plain, within] = [uncorrected, corrected].map((matrix) => pairValues(matrix, size));
  return {
    uncorrected: toRows(uncorrected, size),
    corrected: toRows(corrected, size),
    meanUncorrected: mean(plain),
    meanCorrected: mean(within),
    correlation: correlationTest(plain, within),
  };
}

/** The paper's checks of its assumptions: normal residuals, and that the group's couplings are the individual's. */
export function checkAssumptions(answers: Answers, { completed, moments }: Estimate): Omit<Checks, 'importance'> {
  const pooled = moments[0].covariance.map((_, at) => mean(moments.map(({ covariance }) => covariance[at])));
  const isPanel = answers.waves > 1;
  return {
    normality: checkNormality(answers, residualScores(completed), pooled),
    variances: isPanel ? checkVariances(answers) : null,
    multilevel: isPanel ? checkMultilevel(completed, pooled) : null,
  };
}
