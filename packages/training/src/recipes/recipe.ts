import type { Template, Vectors } from '@beliefspace/core';
import type { Batch, Loss } from '@beliefspace/encoder';
import type { Predictor, ValidationSplit, VoteModelOptions } from '@beliefspace/prediction';

/** Settings that replace a recipe's own. */
export interface RecipeOptions extends Omit<VoteModelOptions, 'kernels'> {
  /** Passes over the statements, from 1 to 100. */
  epochs?: number;
  /** The peak of the schedule, at most 0.1. */
  learningRate?: number;
  /** Distinct beliefs per step, from 2 to 512. */
  batchSize?: number;
  /** Of the triplet loss. Default 5. */
  margin?: number;
  /** Default: the paper's. */
  template?: Template;
}

interface PlanOptions extends RecipeOptions {
  /** Bounds the default batch size, so that long statements do not run up memory. */
  largestBatch: number;
  /** Those of the encoder. */
  layers: number;
}

/** What to train on, and how hard. */
export interface Plan {
  /** The statements whose beliefs the batches' `texts` number. */
  statements: string[];
  loss: Loss;
  learningRate: number;
  /** The lowest layers, which stay as they are, with the word vectors. Undefined where everything learns. */
  frozenLayers?: number;
  epochs: number;
  steps: number;
  /** The batch of step 1, ..., `steps`. */
  batch(step: number): Batch;
  /**
   * Either the space, which the encoder is then taught, or the step until which the validation statements are kept from
   * the encoder, whose own vectors make the space.
   */
  outcome: { predictor: Predictor } | { validateAt: number };
}

/** Plans from the votes and the beliefs' vectors before fine-tuning. The same arguments give the same plan. */
export type Recipe = (split: ValidationSplit, untuned: Vectors, options: PlanOptions) => Plan;
