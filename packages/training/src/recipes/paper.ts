import { voteColumns } from '@beliefspace/core';
import { tripletInputs, tripletLoss } from '@beliefspace/encoder';
import { createRandom } from '@beliefspace/stats';
import { tripletBatches } from '@beliefspace/triplets';
import type { Recipe } from './recipe.js';

/** An epoch encodes each belief about this many times. */
const SHOWINGS = 6;
/** Until this share of the steps the validation statements are kept back. Then they are taught like the rest. */
const VALIDATION_SHARE = 2 / 3;

/** The triplet loss of Lee et al. (2024), on every layer. */
export const paper: Recipe = ({ votes, train }, _untuned, options) => {
  const {
    seed = 1,
    epochs = 3,
    margin = 5,
    learningRate = 1e-4,
    batchSize = Math.min(32, options.largestBatch),
  } = options;
  const [early, late] = [train, votes].map((part) => tripletBatches(part, batchSize));
  const steps = epochs * Math.ceil((2 * SHOWINGS * new Set(voteColumns(votes).statement).size) / batchSize);
  const validateAt = Math.ceil(VALIDATION_SHARE * steps);
  return {
    statements: votes.statements.map(({ text }) => text),
    loss: tripletLoss(margin),
    learningRate,
    epochs,
    steps,
    batch(step) {
      const batch = (step <= validateAt ? early : late)(createRandom(seed, step));
      return { texts: batch.beliefs, inputs: tripletInputs(batch) };
    },
    outcome: { validateAt },
  };
};
