import type { Vectors, Votes } from '@beliefspace/core';
import type { Batch, Loss } from '@beliefspace/encoder';
import type { Tuning } from '@beliefspace/prediction';

/** Settings that replace a recipe's own. */
export interface RecipeOptions {
  /** The most passes over the training statements. */
  epochs?: number;
  /** The peak of the schedule. */
  learningRate?: number;
  /** Distinct beliefs per step. */
  batchSize?: number;
}

export interface PlanOptions extends RecipeOptions {
  /** Bounds the default batch size, so that long statements do not run up memory. */
  largestBatch?: number;
}

/** What to train on, and how hard. */
export interface Plan {
  loss: Loss;
  learningRate: number;
  /** Each epoch's batches, whose `texts` are beliefs. A batch is made when it is needed. */
  epochs: (() => Batch)[][];
  /** Whether validation may end the run early, or keep an earlier epoch. Default true. */
  stopsEarly?: boolean;
  /** Given by a recipe whose probabilities use a vote model. */
  tuning?: Tuning;
}

/** Plans from the training votes and the beliefs' vectors before fine-tuning. The same arguments give the same plan. */
export type Recipe = (votes: Votes, untuned: Vectors, seed: number, options: PlanOptions) => Plan;
