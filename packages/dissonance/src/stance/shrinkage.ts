import { filterVotes, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { createRandom, logLoss, range, shuffle } from '@beliefspace/stats';
import { type Calibration, calibrate, fitCalibration } from './calibration.js';
import { fitVoteModel, type Shrinkage, voteLogits } from './vote-model.js';

/** From statements that have many votes each, to statements known mostly by their text. */
const CANDIDATES: Shrinkage[] = [
  { person: [1, 4], statement: [1.5, 6], ridge: 1.5 },
  { person: [1, 4], statement: [2, 12], ridge: 1 },
  { person: [2, 2], statement: [8, 24], ridge: 0.1 },
];

const HELD_OUT_SHARE = 0.1;

/** What held-out votes say about a vote model. */
export interface Tuning {
  shrinkage: Shrinkage;
  /** Of the model's log-odds, on statements that have votes. */
  calibration: Calibration;
}

/** Chooses the shrinkage with the least log loss on a tenth of the votes. */
export function tuneVoteModel(votes: Votes, beliefs: Vectors, seed = 1): Tuning {
  const count = votes.table.numRows;
  const places = shuffle(range(count), createRandom(seed));
  const kept = filterVotes(votes, (row) => places[row] >= HELD_OUT_SHARE * count);
  const heldOut = voteColumns(filterVotes(votes, (row) => places[row] < HELD_OUT_SHARE * count));
  const { stance } = heldOut;
  const trials = CANDIDATES.map((shrinkage) => {
    const logits = voteLogits(fitVoteModel(kept, beliefs, shrinkage, seed), heldOut);
    const calibration = fitCalibration(
      stance,
      [logits],
      [
        { mean: 0, sd: 0.3 },
        { mean: 1, sd: 0.3 },
      ],
    );
    return {
      shrinkage,
      calibration,
      loss: logLoss(
        stance,
        logits.map((logit) => calibrate(calibration, logit)),
      ),
    };
  });
  const { shrinkage, calibration } = trials.reduce((best, trial) => (trial.loss < best.loss ? trial : best));
  return { shrinkage, calibration };
}
