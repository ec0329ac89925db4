import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError, option, parseTemplate, statementKey, type Template, type Votes } from '@beliefspace/core';
import type { Model } from '@beliefspace/encoder';
import type { FineTuneOptions } from '@beliefspace/training';
import type { OptionsOf, trainingOptions } from '../options/index.js';
import { chooseModel } from './language.js';
import { atRevision } from './revision.js';
import type { Settings } from './space.js';
import { ENCODER, isSpace } from './store/manifest.js';
import { openSpace } from './store/open.js';

/** What `train` and `evaluate` both take. */
export type TrainingOptions = OptionsOf<typeof trainingOptions> &
  Omit<FineTuneOptions, 'template' | 'checkpoint' | 'untuned'>;

export interface TrainingSetup {
  base: Model;
  options: FineTuneOptions & { template: Template };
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

export async function setUpTraining(votes: Votes, options: TrainingOptions): Promise<TrainingSetup> {
  const { recipe = 'factors', seed = 1, template = 'paper', epochs, batchSize, learningRate } = options;
  const parsed = parseTemplate(template);
  const earlier = options.model ? spaceNamedBy(options.model) : undefined;
  if (earlier) await assertUnseen(votes, earlier);
  const source = earlier ? join(earlier, ENCODER) : options.model;
  const { name, model } = await chooseModel(
    atRevision(source, options.revision),
    votes.statements.map(({ text }) => text),
    options,
  );
  const given = Object.entries({ epochs, batchSize, learningRate }).filter(([, value]) => value !== undefined);
  return {
    base: model,
    options: { ...options, template: parsed },
    // Settings are printed in reports that get shared, so a folder goes by its name and not by its path.
    settings: {
      model: existsSync(name) ? basename(resolve(earlier ?? name)) : name,
      ...(model.revision && { modelCommit: model.revision }),
      recipe,
      template,
      seed,
      ...Object.fromEntries(given),
    },
  };
}
