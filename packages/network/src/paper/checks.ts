import { columnMoments, correlationMatrix, correlationTest, mean, toRows, variance } from '@beliefspace/stats';
import { type Answers, itemColumn } from '../analysis/answers.js';
import type { Estimate } from '../analysis/estimate.js';
import { residualScores } from '../analysis/scores.js';
import type { Completed } from '../missing/imputation.js';
import { pairValues } from '../model/graph.js';
import type { Checks, MultilevelCheck, VarianceCheck } from '../result/paper.js';
import { checkNormality } from './normality.js';

function checkVariances(answers: Answers): VarianceCheck {
  const { people, waves, size } = answers;
  const within: number[] = [];
  const between: number[] = [];
  for (let item = 0; item < size; item++) {
    const columns = Array.from({ length: waves }, (_, wave) => itemColumn(answers, wave, item));
    const own: number[] = [];
    for (let person = 0; person < people; person++) {
      const given = columns.map((column) => column[person]).filter(Number.isFinite);
      if (given.length > 1) own.push(variance(given));
    }
    within.push(own.length > 0 ? mean(own) : 0);
    between.push(mean(columns.map((column) => variance(column.filter(Number.isFinite)))));
  }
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
