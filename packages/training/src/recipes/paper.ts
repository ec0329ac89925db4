import { tripletInputs, tripletLoss } from '@beliefspace/encoder';
import { createRandom } from '@beliefspace/stats';
import { batchTriplets, sampleTriplets, type Triplets } from '@beliefspace/triplets';
import type { Plan, PlanOptions, Recipe } from './recipe.js';

const MARGIN = 5;
/** The authors' rate, and the number of triplets in their batches. */
const RATE = 2e-5;
const TRIPLETS = 32;
const HIGHEST_RATE = 2e-4;

/** The triplet loss of Lee et al. (2024) on given triplets. */
export function planTriplets(triplets: Triplets, seed: number, options: PlanOptions): Plan {
  const { epochs = 3, largestBatch = Infinity, batchSize = Math.min(32, largestBatch) } = options;
  const batches = Array.from({ length: epochs }, (_, epoch) =>
    batchTriplets(triplets, batchSize, createRandom(seed, epoch)),
  );
  // Sharing beliefs makes batches larger and steps fewer. The rate rises in step, to keep the rate per triplet.
  const { learningRate = Math.min((RATE * triplets.anchor.length) / batches[0].length / TRIPLETS, HIGHEST_RATE) } =
    options;
  return {
    loss: tripletLoss(MARGIN),
    learningRate,
    epochs: batches.map((epoch) =>
      epoch.map((batch) => () => ({ texts: batch.beliefs, inputs: tripletInputs(batch) })),
    ),
  };
}

export const paper: Recipe = (votes, _untuned, seed, options) =>
  planTriplets(sampleTriplets(votes, seed), seed, options);
