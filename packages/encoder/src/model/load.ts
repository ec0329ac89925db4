import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type JobOptions } from '@beliefspace/core';
import { type Config, firstPosition, parseConfig } from './config.js';
import * as files from './files.js';
import { modelFolder } from './hub.js';
import { readTensors } from './safetensors.js';
import { loadTokenizer, type TextReader } from './tokenizer.js';
import { type Weight, type Weights, weightShapes } from './weights.js';

/** A sentence encoder in memory. It is never changed: training gives a new one. */
export interface Model {
  /** Where its configuration and tokenizer lie. */
  folder: string;
  config: Config;
  weights: Weights;
  tokenizer: TextReader;
  lowerCase: boolean;
  /** A text's vector is the mean of its tokens' vectors, or its first token's. */
  pooling: 'mean' | 'cls';
  /** Whether vectors are scaled to length one. */
  normalize: boolean;
}

/** Checkpoints with a task head prefix the encoder's tensors, and old ones use TensorFlow's names. */
function plainName(name: string): string {
  return name
    .replace(/^(bert|roberta|mpnet)\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias');
}

async function readWeights(folder: string, config: Config): Promise<Weights> {
  const path = join(folder, files.WEIGHTS_FILE);
  const shapes = weightShapes(config);
  // The pooler is unused, but transformers warns when a saved model lacks it.
  const wanted = (name: string): boolean => shapes.has(plainName(name)) || plainName(name).startsWith('pooler.');
  const weights = new Map<string, Weight>();
  for (const [name, weight] of (await readTensors(path, wanted)).tensors) weights.set(plainName(name), weight);
  for (const [name, shape] of shapes) {
    if (String(weights.get(name)?.shape) === String(shape)) continue;
    throw new InputError(`${path} lacks ${name} of shape [${shape}], as config.json needs. Download or save it again.`);
  }
  return weights;
}

async function readModules(folder: string, source: string): Promise<Pick<Model, 'pooling' | 'normalize'>> {
  const modules = await files.readModelJson<{ type: string }[]>(folder, files.MODULES_FILE);
  if (!modules) return { pooling: 'mean', normalize: false };
  const kinds = modules.map(({ type }) => type.split('.').at(-1)).join(', ');
  const settings = (await files.readModelJson(folder, files.POOLING_FILE)) ?? {};
  const flags = Object.keys(settings).filter((key) => key.startsWith('pooling_mode_') && settings[key]);
  const mode = String(settings.pooling_mode ?? flags).replace(/pooling_mode_|_tokens?/g, '');
  if (/^Transformer, Pooling(, Normalize)?$/.test(kinds) && (mode === 'mean' || mode === 'cls')) {
    return { pooling: mode, normalize: kinds.endsWith('Normalize') };
  }
  throw new InputError(
    `${source}: unsupported architecture (modules ${kinds}; pooling "${mode}"). ` +
      'Choose a model that is one transformer with mean or first-token pooling.',
  );
}

/**
 * Loads a BERT, RoBERTa, XLM-R or MPNet model from a folder or a Hugging Face id. A plain model, one without
 * sentence-transformers' files, gets mean pooling.
 */
export async function loadModel(source: string, job: JobOptions = {}): Promise<Model> {
  const folder = await modelFolder(source, job);
  const absent = files.REQUIRED_FILES.find((name) => !existsSync(join(folder, name)));
  if (absent) throw files.missingFile(source, absent);
  const config = parseConfig((await files.readModelJson(folder, files.CONFIG_FILE)) ?? {}, source);
  const modules = await readModules(folder, source);
  const { max_seq_length: maxLength, do_lower_case: lowerCase = false } =
    (await files.readModelJson<{ max_seq_length?: number; do_lower_case?: boolean }>(
      folder,
      files.SENTENCE_CONFIG_FILE,
    )) ?? {};
  const positions = config.max_position_embeddings - firstPosition(config);
  const [weights, tokenizer] = await Promise.all([
    readWeights(folder, config),
    loadTokenizer(folder, { positions, maxLength, lowerCase }),
  ]);
  return { folder, config, weights, tokenizer, lowerCase, ...modules };
}
