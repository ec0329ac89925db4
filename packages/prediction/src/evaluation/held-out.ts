import { filterVotes, type Stance, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { leaning } from '@beliefspace/dissonance';
import { historyLengths } from '@beliefspace/geometry';
import { logLoss, sigmoid } from '@beliefspace/stats';
import { Predictor, type StanceModel, type StancePrediction } from '../predictor.js';
import { voteLogits } from '../vote-model/vote-model.js';
import type { HeldOutPredictions } from './evaluation.js';

/** A model for uses that need only the distances. */
const UNCALIBRATED: StanceModel = { calibration: [0, 1] };

/** The `test` votes of the people who have `train` votes. */
export function predictableVotes(train: Votes, test: Votes): Votes {
  const lengths = historyLengths(train);
  const { person } = voteColumns(test);
  return filterVotes(test, (row) => lengths[person[row]] > 0);
}

/** Predicts the `test` votes of the people who have `train` votes. Both share their lists of people and statements. */
export function predictHeldOut(train: Votes, test: Votes, beliefs: Vectors, model = UNCALIBRATED): HeldOutPredictions {
  return predictVotes(new Predictor(train, beliefs, model), test);
}

/** As `predictHeldOut`, with a predictor of the training votes. */
export function predictVotes(predictor: Predictor, test: Votes): HeldOutPredictions {
  const votes = voteColumns(predictableVotes(predictor.votes, test));
  const count = votes.person.length;
  const [pAgree, dMin, dMax] = [0, 1, 2].map(() => new Float64Array(count));
  const nearest = new Int8Array(count);
  for (let row = 0; row < count; row++) {
    const person = predictor.people[votes.person[row]];
    const prediction = predictor.predict(person, predictor.statements[votes.statement[row]]) as StancePrediction;
    pAgree[row] = prediction.pAgree;
    dMin[row] = prediction.dMin;
    dMax[row] = prediction.dMax;
    nearest[row] = prediction.nearest;
  }
  const historyLength = votes.person.map((person) => predictor.people[person].historyLength);
  return { ...votes, nearest, pAgree, dMin, dMax, historyLength };
}

/** The `leaning` of each prediction. */
export function leanings({ dMin, dMax, nearest }: HeldOutPredictions): Float64Array {
  return dMin.map((_, row) => leaning({ dMin: dMin[row], dMax: dMax[row], nearest: nearest[row] as Stance }));
}

/** The log loss of the predictor's own votes, with each statement known only by its text and the other statements. */
export function leftOutLoss({ votes, model }: Predictor): number {
  if (!model.votes) return Number.NaN;
  const columns = voteColumns(votes);
  const { people, priors, size } = model.votes.model;
  return logLoss(columns.stance, voteLogits({ people, statements: priors, size }, columns).map(sigmoid));
}
