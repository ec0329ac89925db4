import { assignFolds, InputError, splitVotes, type Vectors, type Votes } from '@beliefspace/core';
import { dot, historyLengths } from '@beliefspace/geometry';
import { type Calibration, type Expectation, fitCalibration } from './calibration.js';
import { leanings, predictableVotes, predictHeldOut } from './evaluation/held-out.js';
import { Predictor, type StanceModel } from './predictor.js';
import { fitVoteModel } from './vote-model/fit-vote-model.js';
import { transferVoteModel } from './vote-model/transfer.js';
import { type Tuning, tuneVoteModel } from './vote-model/tuning.js';
import { type VoteModel, voteLogits } from './vote-model/vote-model.js';

/** Votes, and the same divided by statement into those to learn from and those to validate on. */
export interface ValidationSplit {
  votes: Votes;
  train: Votes;
  validation: Votes;
}

const VALIDATION_FOLDS = 10;
const FEWEST_VALIDATION_VOTES = 5;
/** Votes on one statement share its surprises, so however many there are, they count as this many at most. */
const VOTES_PER_STATEMENT = 5;
/** In log-odds per standard deviation of the leaning. By chance, a few statements can suggest the farther belief. */
const LEAST_SLOPE = 0.05;

/** Sets a tenth of the statements aside: the first tenth whose voters also voted on the rest. */
export function splitForValidation(votes: Votes, seed = 1): ValidationSplit {
  const folds = assignFolds(votes, VALIDATION_FOLDS, seed);
  for (let fold = 0; fold < VALIDATION_FOLDS; fold++) {
    const { train, test: validation } = splitVotes(votes, folds, fold);
    const usable = predictableVotes(train, validation).table.numRows;
    if (usable >= FEWEST_VALIDATION_VOTES && historyLengths(train).some((length) => length > 1))
      return { votes, train, validation };
  }
  throw new InputError(
    'There are too few co-votes to learn from: no tenth of the statements has five votes from people who also ' +
      'voted on the rest. ' +
      "Check that one person's votes carry the same id, or gather more votes.",
  );
}

/** The weight of a vote at which the votes count as `VOTES_PER_STATEMENT` for each effective statement. */
function voteWeight(statement: Int32Array, statements: number): number {
  const counts = new Float64Array(statements);
  for (const index of statement) counts[index]++;
  return Math.min(1, (VOTES_PER_STATEMENT * statement.length) / dot(counts, counts));
}

/**
 * Calibrates the probability of agreeing on the validation statements, which the encoder must not have trained on.
 * With `tuning`, a vote model joins relative dissonance; without, the probability rests on relative dissonance alone.
 */
export function fitStanceModel(split: ValidationSplit, beliefs: Vectors, tuning?: Tuning, seed = 1): StanceModel {
  const heldOut = predictHeldOut(split.train, split.validation, beliefs);
  const { statement, stance } = heldOut;
  const leaning = leanings(heldOut);
  const spread = Math.sqrt(dot(leaning, leaning) / leaning.length) || 1;
  const weight = voteWeight(statement, split.votes.statements.length);
  if (!tuning) {
    const fit = (slope: Expectation): Calibration =>
      fitCalibration(stance, [leaning], [{ mean: 0, sd: 2 }, slope], weight);
    const free = fit({ mean: 0, sd: 2 / spread });
    const least = LEAST_SLOPE / spread;
    return { calibration: free[1] >= least ? free : fit({ mean: least, sd: 1e-6 * least }) };
  }

  const voteModelOf = (votes: Votes): VoteModel => {
    const model = fitVoteModel(votes, tuning.beliefs, seed);
    return tuning.beliefs === beliefs ? model : transferVoteModel(model, votes, tuning.beliefs, beliefs);
  };
  const logits = voteLogits(voteModelOf(split.train), heldOut);
  // A few statements say little, so the priors stay near the vote model's own odds.
  const priors = [
    { mean: 0, sd: 0.15 },
    { mean: 0, sd: 0.3 / spread },
    { mean: 1, sd: 0.2 },
  ];
  return {
    calibration: fitCalibration(stance, [leaning, logits], priors, weight),
    votes: { model: voteModelOf(split.votes), calibration: tuning.calibration },
  };
}

/** From votes, and vectors that were not trained on them, to a calibrated predictor. */
export function fitPredictor(votes: Votes, beliefs: Vectors, { seed = 1, voteModel = true } = {}): Predictor {
  const split = splitForValidation(votes, seed);
  const tuning = voteModel ? tuneVoteModel(split.train, beliefs, seed) : undefined;
  return new Predictor(votes, beliefs, fitStanceModel(split, beliefs, tuning, seed));
}
