import { createHash } from 'node:crypto';
import {
  beliefTexts,
  InputError,
  type JobOptions,
  type Template,
  type Vectors,
  type Votes,
  voteColumns,
} from '@beliefspace/core';
import { createTrainer, embedTexts, type Model, type RuntimeOptions, type Weights } from '@beliefspace/encoder';
import {
  fitStanceModel,
  predictHeldOut,
  type StanceModel,
  splitForValidation,
  type ValidationSplit,
} from '@beliefspace/prediction';
import { logLoss, mean } from '@beliefspace/stats';
import type { EpochRecord } from './checkpoint.js';
import { factors } from './recipes/factors.js';
import { paper } from './recipes/paper.js';
import type { Plan, RecipeOptions } from './recipes/recipe.js';
import { bestEpoch, runPlan } from './run-plan.js';

/** Memory grows with the tokens of a step, and beyond this many a step gains no speed. */
const STEP_TOKENS = 3072;

const RECIPES = { factors, paper };
export type RecipeName = keyof typeof RECIPES;

export interface FineTuneOptions extends RecipeOptions, RuntimeOptions, JobOptions {
  /** Default `factors`. */
  recipe?: RecipeName;
  /** Default: the paper's. */
  template?: Template;
  /** Default 1. */
  seed?: number;
  /** A file to resume from, written every half minute and on cancellation. The caller removes it when done. */
  checkpoint?: string;
  /** The result of `embedBeliefs` for the base model, if it is already at hand. */
  untuned?: Vectors;
}

export interface FineTuned {
  model: Model;
  /** Two vectors for each statement in the votes' list, before and after. */
  untuned: Vectors;
  beliefs: Vectors;
  stanceModel: StanceModel;
  split: ValidationSplit;
  learningRate: number;
  history: EpochRecord[];
  /** The epoch whose weights were kept. */
  best: EpochRecord;
}

const textsOf = (votes: Votes, template?: Template): string[] =>
  beliefTexts(
    votes.statements.map(({ text }) => text),
    template,
  );

/** Both beliefs about every statement. Never normalised: distances are Euclidean, with a margin beyond unit vectors. */
export function embedBeliefs(model: Model, votes: Votes, options: FineTuneOptions = {}): Promise<Vectors> {
  return embedTexts({ ...model, normalize: false }, textsOf(votes, options.template), {
    ...options,
    stage: 'Embedding beliefs',
  });
}

/** Throws the `InputError` that `fineTune` would for these settings. Call it before long work. */
export function checkSettings({ recipe, epochs = 1, batchSize = 2, learningRate = 1e-4 }: FineTuneOptions): void {
  if (recipe && !Object.hasOwn(RECIPES, recipe))
    throw new InputError(`There is no recipe "${recipe}". Choose factors or paper.`);
  if (!Number.isInteger(epochs) || epochs < 1 || epochs > 100) throw new InputError('Give 1 to 100 epochs.');
  if (!(batchSize >= 2 && batchSize <= 512)) throw new InputError('Give a batch size from 2 to 512.');
  if (!(learningRate > 0 && learningRate <= 0.1))
    throw new InputError('Give a learning rate above 0, and at most 0.1.');
}

/** How many of these texts make up `STEP_TOKENS`, judged from a sample. */
function largestBatch({ tokenizer }: Model, texts: string[]): number {
  const sample = texts.filter((_, index) => index % Math.ceil(texts.length / 500) === 0);
  return STEP_TOKENS / mean(sample.map((text) => tokenizer.tokenize(text).length));
}

function runKey(model: Model, votes: Votes, texts: string[], plan: Plan, settings: unknown[]): string {
  const hash = createHash('sha256').update(
    JSON.stringify([texts, settings, plan.learningRate, plan.epochs.map((epoch) => epoch.length)]),
  );
  for (const column of Object.values(voteColumns(votes))) hash.update(column);
  for (const { data } of model.weights.values()) hash.update(data);
  return hash.digest('hex');
}

/**
 * Fine-tunes every layer of `base` on the votes. A tenth of the statements are kept from the encoder, to stop early
 * and to calibrate the probability of agreeing.
 */
export async function fineTune(base: Model, votes: Votes, options: FineTuneOptions = {}): Promise<FineTuned> {
  checkSettings(options);
  const { recipe = 'factors', seed = 1 } = options;
  const split = splitForValidation(votes, seed);
  const untuned = options.untuned ?? (await embedBeliefs(base, votes, options));
  const texts = textsOf(votes, options.template);
  const plan = RECIPES[recipe](split.train, untuned, seed, { ...options, largestBatch: largestBatch(base, texts) });
  const checkpoint = options.checkpoint
    ? { path: options.checkpoint, key: runKey(base, votes, texts, plan, [recipe, seed]) }
    : undefined;
  const trainer = await createTrainer(base, texts, plan.loss, options);
  try {
    const embedded = new WeakMap<Weights, Vectors>();
    const beliefsUnder = async (weights: Weights): Promise<Vectors> => {
      const beliefs = embedded.get(weights) ?? (await embedBeliefs(trainer.model(weights), votes, options));
      embedded.set(weights, beliefs);
      return beliefs;
    };
    const validate = async (weights: Weights): Promise<number> => {
      const beliefs = await beliefsUnder(weights);
      const { stance, pAgree } = predictHeldOut(split.train, split.validation, beliefs, fitStanceModel(split, beliefs));
      return logLoss(stance, pAgree);
    };
    const { weights, history } = await runPlan(trainer, plan, { ...options, validate, checkpoint });
    const beliefs = await beliefsUnder(weights);
    const stanceModel = fitStanceModel(split, beliefs, plan.tuning, seed);
    const { learningRate } = plan;
    return {
      model: trainer.model(weights),
      untuned,
      beliefs,
      stanceModel,
      split,
      learningRate,
      history,
      best: bestEpoch(history),
    };
  } finally {
    await trainer.dispose();
  }
}
