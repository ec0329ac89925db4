import { type Vectors, type Votes, vectorAt, voteColumns } from '@beliefspace/core';
import { cosineDistance } from '@beliefspace/geometry';
import { accuracy, auc, createRandom, logLoss, macroF1, spearman } from '@beliefspace/stats';
import type { HeldOutPredictions } from './evaluation.js';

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

export function probabilityScores(stances: ArrayLike<number>, probabilities: Float64Array): Scores {
  return stanceScores(
    stances,
    probabilities.map((p) => (p >= 0.5 ? 1 : -1)),
    probabilities,
    probabilities,
  );
}

/** A person's share of agreement starts from this many votes at everyone's share. */
const PRIOR_VOTES = 2;

/** The baselines that read no text. */
export function baselineScores(
  train: Votes,
  { person, stance, historyLength }: HeldOutPredictions,
  seed: number,
): Record<string, Scores> {
  const votes = voteColumns(train);
  const agreements = new Float64Array(train.people.length);
  for (const [row, voter] of votes.person.entries()) if (votes.stance[row] > 0) agreements[voter]++;
  const share = agreements.reduce((a, b) => a + b) / votes.person.length;
  const random = createRandom(seed);
  const coins = Float64Array.from(stance, () => random.uniform() - 0.5);
  const ownShares = Float64Array.from(
    person,
    (voter, row) => (agreements[voter] + PRIOR_VOTES * share) / (historyLength[row] + PRIOR_VOTES),
  );
  return {
    'Random choice': stanceScores(
      stance,
      coins,
      coins,
      coins.map(() => 0.5),
    ),
    'Majority stance': probabilityScores(
      stance,
      coins.map(() => share),
    ),
    "Person's usual stance": probabilityScores(stance, ownShares),
  };
}

/** Spearman's correlation of people's ratings of n pairs with the cosine of vectors i and n + i. */
export function similarityScore(vectors: Vectors, ratings: readonly number[]): number {
  return spearman(
    ratings,
    ratings.map((_, row) => -cosineDistance(vectorAt(vectors, row), vectorAt(vectors, ratings.length + row))),
  );
}
