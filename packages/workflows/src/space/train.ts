import { basename, resolve } from 'node:path';
import { InputError, option, templates, type Votes } from '@beliefspace/core';
import { explainFileError, readBeliefVectors } from '@beliefspace/data';
import type { Model } from '@beliefspace/encoder';
import { fitPredictor } from '@beliefspace/prediction';
import { type EpochRecord, fineTune, removeCheckpoint } from '@beliefspace/training';
import { loadVotes } from '../check/index.js';
import { type OptionsOf, trainOptions } from '../options/index.js';
import { validate } from '../validate.js';
import type { Settings, Space } from './space.js';
import { assertReplaceable, hashVotes, saveSpace } from './store/save.js';
import { setUpTraining, type TrainingOptions } from './training-setup.js';

/** An interrupted run leaves `<out>.checkpoint`, and the same call resumes. */
export type TrainOptions = OptionsOf<typeof trainOptions> & TrainingOptions;

export interface TrainResult {
  settings: Settings;
  dataHash: string;
  people: number;
  statements: number;
  votes: number;
  /** How far the fine-tuning went. Empty without an encoder. */
  history: EpochRecord[];
}

type Built = Omit<Space, 'votes' | 'groups' | 'dataHash' | 'setAside'> & { encoder?: Model; history: EpochRecord[] };

async function fromEncoder(votes: Votes, options: TrainingOptions, checkpoint: string): Promise<Built> {
  const setup = await setUpTraining(votes, options);
  const tuned = await fineTune(setup.base, votes, { ...setup.options, checkpoint }).catch((error) => {
    throw explainFileError(error, 'write', checkpoint);
  });
  const { beliefs, stanceModel, history, learningRate, best } = tuned;
  const settings = { ...setup.settings, learningRate, epochsKept: best.epoch, steps: best.steps };
  return {
    settings,
    template: setup.options.template,
    beliefs,
    untunedBeliefs: tuned.untuned,
    stanceModel,
    textModels: setup.textModels,
    encoder: tuned.model,
    history,
  };
}

async function fromVectors(votes: Votes, path: string, options: TrainingOptions): Promise<Built> {
  const { recipe = 'factors', seed = 1, encoding } = options;
  if (options.model) throw new InputError('Give either ', option('model'), ' or ', option('vectors'), ', not both.');
  const unused = (['revision', 'frozenModel', 'epochs', 'batchSize', 'learningRate', 'margin'] as const).find(
    (name) => options[name],
  );
  if (unused)
    throw new InputError('With ', option('vectors'), ' no encoder is trained. Leave out ', option(unused), '.');
  const beliefs = await readBeliefVectors(path, votes.statements, { encoding });
  const stanceModel = fitPredictor(votes, beliefs, {
    seed,
    factors: options.factors,
    voteModel: recipe !== 'paper',
  }).model;
  return {
    settings: { model: 'ready-made vectors', recipe, seed },
    template: templates.paper,
    beliefs,
    stanceModel,
    textModels: { inference: options.inferenceModel },
    history: [],
  };
}

/** Builds a belief space from a file of votes, and saves it. */
export async function train(path: string, options: TrainOptions): Promise<TrainResult> {
  validate(trainOptions, options);
  const { out, overwrite, ignoreStatements, metaStatements } = options;
  await assertReplaceable(out, overwrite);
  const { votes, groups } = await loadVotes(path, options);
  const checkpoint = `${resolve(out)}.checkpoint`;
  const { encoder, history, ...built } = await (options.vectors
    ? fromVectors(votes, options.vectors, options)
    : fromEncoder(votes, options, checkpoint));
  const dataHash = hashVotes(votes);
  await saveSpace(
    out,
    {
      ...built,
      settings: { ...built.settings, data: basename(resolve(path)) },
      dataHash,
      votes,
      groups,
      setAside: { ignoreStatements, metaStatements },
    },
    encoder,
    overwrite,
  );
  if (encoder) await removeCheckpoint(checkpoint);
  const counts = { people: votes.people.length, statements: votes.statements.length, votes: votes.table.numRows };
  return { settings: built.settings, dataHash, ...counts, history };
}
