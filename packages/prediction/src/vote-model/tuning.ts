import { filterVotes, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { createRandom, range, shuffle } from '@beliefspace/stats';
import { type Calibration, fitCalibration } from '../calibration.js';
import { midpoints } from '../text/features.js';
import { firstFit } from './first-fit.js';
import type { VoteModelOptions } from './fit-vote-model.js';
import { voteLogits } from './vote-model.js';

const HELD_OUT_SHARE = 0.1;
/** The model's own odds are nearly right, so the priors stay near them. */
const PRIORS = [
  { mean: 0, sd: 0.1 },
  { mean: 1, sd: 0.2 },
];

/** What held-out votes say about a vote model. */
export interface Tuning {
  /** What the model is fitted on. Their encoder must not have trained on the votes. */
  beliefs: Vectors;
  options: VoteModelOptions;
  /** Of the model's log-odds, on statements that have votes. */
  calibration: Calibration;
}

/** Calibrates the vote model on a tenth of the votes, which it is fitted without. */
export function tuneVoteModel(votes: Votes, beliefs: Vectors, seed = 1, options: VoteModelOptions = {}): Tuning {
  const count = votes.table.numRows;
  const places = shuffle(range(count), createRandom(seed));
  const kept = filterVotes(votes, (row) => places[row] >= HELD_OUT_SHARE * count);
  const heldOut = voteColumns(filterVotes(votes, (row) => places[row] < HELD_OUT_SHARE * count));
  const { frozen = [midpoints(beliefs)], factors = 8 } = options;
  const { people, statements, size } = firstFit(kept, frozen[0], factors + 1, createRandom(seed)).sweeps;
  const logits = voteLogits({ people: people.table, statements: statements.table, size }, heldOut);
  return { beliefs, options, calibration: fitCalibration(heldOut.stance, [logits], PRIORS) };
}
