import { createHash } from 'node:crypto';
import { beliefTexts, InputError, type JobOptions, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { createTrainer, embedTexts, type Model, type RuntimeOptions } from '@beliefspace/encoder';
import {
  fitStanceModel,
  leftOutLoss,
  predictHeldOut,
  type StanceModel,
  splitForValidation,
  type ValidationSplit,
} from '@beliefspace/prediction';
import { logLoss, mean } from '@beliefspace/stats';
import type { Validation } from './checkpoint.js';
import { factors } from './recipes/factors.js';
import { paper } from './recipes/paper.js';
import type { Plan, RecipeOptions } from './recipes/recipe.js';
import { runPlan } from './run-plan.js';

/** Memory grows with the tokens of a step, and beyond this many a step gains no speed. */
const STEP_TOKENS = 3072;

const RECIPES = { factors, paper };
export type RecipeName = keyof typeof RECIPES;

export interface FineTuneOptions extends RecipeOptions, RuntimeOptions, JobOptions {
  /** Default `factors`. */
  recipe?: RecipeName;
  /** A file to resume from, written every half minute and on cancellation. The caller removes it when done. */
  checkpoint?: string;
  /** The result of `embedBeliefs` for the base model, if it is already at hand. */
  untuned?: Vectors;
}

/** How far a run went. */
export interface EpochRecord {
  epoch: number;
  steps: number;
  /** The log loss of votes on statements that were left out: of the prior from text, or under `paper` of the encoder. */
  validationLoss: number;
}

export interface FineTuned {
  model: Model;
  /** Two vectors for each statement in the votes' list: the base model's, and those of the space. */
  untuned: Vectors;
  beliefs: Vectors;
  stanceModel: StanceModel;
  split: ValidationSplit;
  learningRate: number;
  /** Holds `best`. */
  history: EpochRecord[];
  best: EpochRecord;
}

/** Both beliefs about every statement. Never normalised: distances are Euclidean, with a margin beyond unit vectors. */
export function embedBeliefs(model: Model, votes: Votes, options: FineTuneOptions = {}): Promise<Vectors> {
  const texts = beliefTexts(
    votes.statements.map(({ text }) => text),
    options.template,
  );
  return embedTexts({ ...model, normalize: false }, texts, { ...options, stage: 'Embedding beliefs' });
}

function checkSettings({ recipe, epochs = 1, batchSize = 2, learningRate = 1e-4, margin = 1 }: FineTuneOptions): void {
  if (!(margin > 0)) throw new InputError('Give a margin above 0.');
  if (recipe && !Object.hasOwn(RECIPES, recipe))
    throw new InputError(`There is no recipe "${recipe}". Choose factors or paper.`);
  if (!Number.isInteger(epochs) || epochs < 1 || epochs > 100) throw new InputError('Give 1 to 100 epochs.');
  if (!(batchSize >= 2 && batchSize <= 512)) throw new InputError('Give a batch size from 2 to 512.');
  if (!(learningRate > 0 && learningRate <= 0.1))
    throw new InputError('Give a learning rate above 0, and at most 0.1.');
}

/** How many beliefs make up `STEP_TOKENS`, judged from a sample. */
function largestBatch({ tokenizer }: Model, { statements }: Votes, { template }: RecipeOptions): number {
  const sample = statements.filter((_, index) => index % Math.ceil(statements.length / 250) === 0);
  const texts = beliefTexts(
    sample.map(({ text }) => text),
    template,
  );
  return STEP_TOKENS / mean(texts.map((text) => tokenizer.tokenize(text).length));
}

function runKey(model: Model, votes: Votes, texts: string[], plan: Plan, settings: unknown[]): string {
  const hash = createHash('sha256').update(JSON.stringify([texts, settings, plan.learningRate, plan.steps]));
  for (const column of Object.values(voteColumns(votes))) hash.update(column);
  for (const { data } of model.weights.values()) hash.update(data);
  if ('predictor' in plan.outcome) hash.update(plan.outcome.predictor.beliefs.values);
  return hash.digest('hex');
}

/** Fine-tunes `base` on the votes, and gives the belief space with what it needs to predict. */
export async function fineTune(base: Model, votes: Votes, options: FineTuneOptions = {}): Promise<FineTuned> {
  checkSettings(options);
  const { recipe = 'factors', seed = 1, margin } = options;
  const split = splitForValidation(votes, seed);
  const untuned = options.untuned ?? (await embedBeliefs(base, votes, options));
  options.onProgress?.({ stage: 'Fitting the votes', done: 0, total: 1 });
  const plan = RECIPES[recipe](split, untuned, {
    ...options,
    largestBatch: largestBatch(base, votes, options),
    layers: base.config.num_hidden_layers,
  });
  const texts = beliefTexts(plan.statements, options.template);
  const checkpoint = options.checkpoint
    ? { path: options.checkpoint, key: runKey(base, votes, texts, plan, [recipe, seed, margin]) }
    : undefined;
  const trainer = await createTrainer(base, texts, plan.loss, { ...options, frozenLayers: plan.frozenLayers });
  try {
    const embed = async (job: JobOptions): Promise<Vectors> =>
      trainer.embed({ ...job, weights: (await trainer.state()).weights, stage: 'Embedding beliefs' });
    const validate = async (): Promise<Validation> => {
      // Without the signal: a run that is cancelled now saves this step, and its validation with it.
      const beliefs = await embed({ onProgress: options.onProgress });
      const model = fitStanceModel(split, beliefs);
      const { stance, pAgree } = predictHeldOut(split.train, split.validation, beliefs, model);
      return { calibration: model.calibration, loss: logLoss(stance, pAgree) };
    };
    const validation = (await runPlan(trainer, plan, { ...options, validate, checkpoint })) as Validation;
    const { outcome, learningRate, epochs, steps } = plan;
    const [beliefs, stanceModel, validationLoss] =
      'predictor' in outcome
        ? [outcome.predictor.beliefs, outcome.predictor.model, leftOutLoss(outcome.predictor)]
        : [await embed(options), { calibration: validation.calibration }, validation.loss];
    const best = { epoch: epochs, steps, validationLoss };
    const model = trainer.model((await trainer.state()).weights);
    return { model, untuned, beliefs, stanceModel, split, learningRate, history: [best], best };
  } finally {
    await trainer.dispose();
  }
}
