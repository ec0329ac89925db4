import { type Vectors, vectorAt } from '@beliefspace/core';
import { cosineDistance } from '@beliefspace/geometry';
import { accuracy, auc, logLoss, macroF1, spearman } from '@beliefspace/stats';
import { calibrate } from '../calibration.js';
import type { StanceModel } from '../predictor.js';
import type { HeldOutPredictions } from './evaluation.js';
import { leanings } from './held-out.js';

/** One method's figures on one fold. A figure that does not apply is absent or NaN. */
export type Scores = Record<string, number>;

/** `choices` above zero predict agreement; `ranking` orders the votes for the AUC. */
export function stanceScores(
  stances: ArrayLike<number>,
  choices: ArrayLike<number>,
  ranking?: ArrayLike<number>,
  probabilities?: ArrayLike<number>,
): Scores {
  return {
    accuracy: accuracy(stances, choices),
    macroF1: macroF1(stances, choices),
    ...(ranking && { auc: auc(stances, ranking) }),
    ...(probabilities && { logLoss: logLoss(stances, probabilities) }),
  };
}

/** The scores of probabilities of agreeing. */
export function probabilityScores(stances: ArrayLike<number>, probabilities: Float64Array): Scores {
  return stanceScores(
    stances,
    probabilities.map((p) => (p >= 0.5 ? 1 : -1)),
    probabilities,
    probabilities,
  );
}

/** The paper's prediction, the AUC of signed d*, and the log loss of the leaning as the model calibrates it. */
export function nearestBeliefScores(heldOut: HeldOutPredictions, { calibration }: StanceModel): Scores {
  const leaning = leanings(heldOut);
  const probabilities = leaning.map((value) => calibrate(calibration, value));
  return stanceScores(heldOut.stance, heldOut.nearest, leaning, probabilities);
}

/** Spearman's correlation of people's ratings of n pairs with the cosine of vectors i and n + i. */
export function similarityScore(vectors: Vectors, ratings: readonly number[]): number {
  return spearman(
    ratings,
    ratings.map((_, row) => -cosineDistance(vectorAt(vectors, row), vectorAt(vectors, ratings.length + row))),
  );
}
