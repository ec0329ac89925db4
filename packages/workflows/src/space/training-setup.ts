import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  InputError,
  option,
  parseTemplate,
  statementKey,
  type Template,
  type Vectors,
  type Votes,
} from '@beliefspace/core';
import { loadInferenceModel, type Model } from '@beliefspace/encoder';
import type { FineTuneOptions } from '@beliefspace/training';
import type { OptionsOf, trainingOptions } from '../options/index.js';
import { chooseModel } from './language.js';
import { atRevision } from './revision.js';
import type { Settings } from './space.js';
import { ENCODER, isSpace } from './store/manifest.js';
import { openSpace } from './store/open.js';
import { defaultTextModels, frozenRuntime, frozenVectors, loadFrozen, type TextModels } from './text-models.js';

/** What `train` and `evaluate` both take. */
export type TrainingOptions = OptionsOf<typeof trainingOptions> &
  Omit<FineTuneOptions, 'template' | 'checkpoint' | 'untuned' | 'frozen'>;

export interface TrainingSetup {
  base: Model;
  options: FineTuneOptions & { template: Template };
  textModels: TextModels;
  /** What was asked for, for the record. */
  settings: Settings;
}

/** The saved space that a model's path names, by its own folder or by its encoder's. */
function spaceNamedBy(model: string): string | undefined {
  const isEncoder = existsSync(model) && basename(resolve(model)) === ENCODER;
  return [model, ...(isEncoder ? [join(model, '..')] : [])].find(isSpace);
}

/** An encoder that has learned these statements would flatter every validation and test on them. */
async function assertUnseen(votes: Votes, dir: string): Promise<void> {
  const seen = new Set((await openSpace(dir)).votes.statements.map(({ text }) => statementKey(text)));
  const shared = votes.statements.filter(({ text }) => seen.has(statementKey(text))).length;
  if (shared === 0) return;
  throw new InputError(
    `${dir} was trained on ${shared} of these statements, so they cannot validate or test it. Give `,
    option('model'),
    ' the encoder that it started from.',
  );
}

/** Settings are printed in reports that get shared, so a folder goes by its name and not by its path. */
const shownName = (model: string): string => (existsSync(model) ? basename(resolve(model)) : model);

/** Reads the statements with the frozen encoder, whose source is then pinned to the commit that did so. */
async function readFrozen(source: string, texts: string[], options: TrainingOptions): Promise<[string, Vectors[]]> {
  const embedder = await loadFrozen(source, options);
  const vectors = await frozenVectors(embedder, texts, options).finally(embedder.dispose);
  return [embedder.revision ? `${source.split('@')[0]}@${embedder.revision}` : source, vectors];
}

/** Chooses and loads the models. Recipe `paper` needs no frozen encoder, but the `baselines` of an evaluation do. */
export async function setUpTraining(votes: Votes, options: TrainingOptions, baselines = false): Promise<TrainingSetup> {
  const {
    recipe = 'factors',
    seed = 1,
    template = 'paper',
    epochs,
    batchSize,
    learningRate,
    factors,
    margin,
  } = options;
  const usesVoteModel = recipe !== 'paper' || baselines;
  const needs = {
    frozenModel: usesVoteModel,
    factors: usesVoteModel,
    inferenceModel: recipe !== 'paper',
    margin: recipe === 'paper',
  };
  const unused = (Object.keys(needs) as (keyof typeof needs)[]).find((key) => options[key] && !needs[key]);
  if (unused) throw new InputError('Leave out ', option(unused), `: recipe ${recipe} does not use it.`);
  const parsed = parseTemplate(template);
  const earlier = options.model ? spaceNamedBy(options.model) : undefined;
  if (earlier) await assertUnseen(votes, earlier);
  const texts = votes.statements.map(({ text }) => text);
  if (!texts.some((text) => /\p{L}/u.test(text)))
    options.onWarning?.('The statements are numbers, from which an encoder learns nothing. Give their texts.');
  const source = earlier ? join(earlier, ENCODER) : options.model;
  const { name, model } = await chooseModel(atRevision(source, options.revision), texts, options);
  const usual = usesVoteModel ? await defaultTextModels(name, texts) : {};
  const { frozenModel = usual.frozen, inferenceModel = usual.inference } = options;
  // A model that the user names must fail now, and not at the first draft.
  if (options.inferenceModel)
    await (await loadInferenceModel(options.inferenceModel, frozenRuntime(options))).dispose();
  const [pinned, frozen] = frozenModel ? await readFrozen(frozenModel, texts, options) : [];
  const shown = {
    frozenModel: frozenModel !== name && frozenModel && shownName(frozenModel),
    inferenceModel: recipe !== 'paper' && inferenceModel && shownName(inferenceModel),
  };
  const given = Object.entries({ ...shown, epochs, batchSize, learningRate, factors, margin }).filter(
    ([, value]) => value,
  );
  return {
    base: model,
    options: { ...options, template: parsed, frozen },
    textModels: { frozen: pinned, inference: inferenceModel },
    settings: {
      model: shownName(earlier ?? name),
      ...(model.revision && { modelCommit: model.revision }),
      recipe,
      template,
      seed,
      ...Object.fromEntries(given),
    },
  };
}
