import { assignFolds, InputError, splitVotes, type Vectors, type Votes } from '@beliefspace/core';
import { historyLengths } from '@beliefspace/geometry';
import { dot } from '@beliefspace/stats';
import { type Calibration, type Expectation, fitCalibration, voteWeight } from './calibration.js';
import { leanings, predictableVotes, predictHeldOut } from './evaluation/held-out.js';
import { frameAround } from './layout/frame.js';
import { layOut } from './layout/layout.js';
import { Predictor, type StanceModel } from './predictor.js';
import { fitVoteModel, type VoteModelOptions } from './vote-model/fit-vote-model.js';
import { type Tuning, tuneVoteModel } from './vote-model/tuning.js';

/** Votes, and the same divided by statement into those to learn from and those to validate on. */
export interface ValidationSplit {
  votes: Votes;
  train: Votes;
  validation: Votes;
}

const VALIDATION_FOLDS = 10;
const FEWEST_VALIDATION_VOTES = 5;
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

/** Platt scaling of the leaning on the validation votes, with a slope that is always positive. */
function calibrateLeaning({ train, validation }: Omit<ValidationSplit, 'votes'>, beliefs: Vectors): Calibration {
  const heldOut = predictHeldOut(train, validation, beliefs);
  const leaning = leanings(heldOut);
  const spread = Math.sqrt(dot(leaning, leaning) / leaning.length) || 1;
  const weight = voteWeight(heldOut.statement, train.statements.length);
  const fit = (slope: Expectation): Calibration =>
    fitCalibration(heldOut.stance, [leaning], [{ mean: 0, sd: 2 }, slope], weight);
  const free = fit({ mean: 0, sd: 2 / spread });
  const least = LEAST_SLOPE / spread;
  return free[1] >= least ? free : fit({ mean: least, sd: 1e-6 * least });
}

/** The vote model of all the votes. It calibrates its own odds on new statements. */
function fitVotes(votes: Votes, tuning: Tuning, seed = 1): NonNullable<StanceModel['votes']> {
  const model = fitVoteModel(votes, tuning.beliefs, { ...tuning.options, seed });
  return { model, calibration: tuning.calibration, textCalibration: [0, 0, 1] };
}

/**
 * Calibrates the leaning on the validation statements, which the encoder must not have trained on. With `tuning`, a vote
 * model gives the probabilities; without, they rest on relative dissonance alone.
 */
export function fitStanceModel(split: ValidationSplit, beliefs: Vectors, tuning?: Tuning, seed = 1): StanceModel {
  const calibration = calibrateLeaning(split, beliefs);
  if (!tuning) return { calibration };
  const votes = fitVotes(split.votes, tuning, seed);
  votes.model.readsBeliefs &&= tuning.beliefs === beliefs;
  return { calibration, votes };
}

export interface PredictorOptions extends VoteModelOptions {
  /** Without it, the probabilities rest on relative dissonance alone, as in the paper. Default true. */
  voteModel?: boolean;
  /** Moves each belief to where the vote model puts it, and keeps only its topic. Default false. */
  place?: boolean;
}

/** From votes, and vectors that were not trained on them, to a calibrated predictor. */
export function fitPredictor(votes: Votes, beliefs: Vectors, options: PredictorOptions = {}): Predictor {
  const { seed = 1, voteModel = true, place = false } = options;
  const split = splitForValidation(votes, seed);
  const tuning = voteModel ? tuneVoteModel(votes, beliefs, seed, options) : undefined;
  const model = fitStanceModel(split, beliefs, tuning, seed);
  if (!place || !model.votes) return new Predictor(votes, beliefs, model);
  const fitted = model.votes.model;
  const { layout, beliefs: places } = layOut(votes, fitted, beliefs, frameAround(beliefs, fitted.size, seed));
  // The places' midpoints are no longer the vectors that the prior was fitted on.
  fitted.readsBeliefs = false;
  return new Predictor(votes, places, { ...model, layout, calibration: calibrateLeaning(split, places) });
}
