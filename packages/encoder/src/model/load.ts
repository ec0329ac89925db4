import type { JobOptions } from '@beliefspace/core';
import { type Config, mostTokens, trainableConfig } from './config.js';
import { ENCODING_FILE, INHERITED_FILES, requireFile, unsupported, WEIGHTS_FILE } from './files.js';
import { readModules } from './modules.js';
import { openModel } from './open.js';
import { readTensors } from './safetensors.js';
import { loadTokenizer, type TextReader } from './tokenizer.js';
import { byPlainName, plainName, type Weights, weightShapes } from './weights.js';

/** A sentence encoder in memory. It is never changed: training gives a new one. */
export interface Model {
  /** Where its configuration and tokenizer lie. */
  folder: string;
  /** The hub's commit that it came from. */
  revision?: string;
  config: Config;
  weights: Weights;
  tokenizer: TextReader;
  /** A text's vector is the mean of its tokens' vectors, or its first token's. */
  pooling: 'mean' | 'cls';
  /** Whether vectors are scaled to length one. */
  normalize: boolean;
}

async function readWeights(path: string, config: Config): Promise<Weights> {
  const shapes = weightShapes(config);
  // The pooler is unused, but transformers warns when a saved model lacks it.
  const wanted = (name: string): boolean => shapes.has(plainName(name)) || plainName(name).startsWith('pooler.');
  return byPlainName((await readTensors(path, wanted)).tensors, shapes, path);
}

/**
 * Loads a BERT, RoBERTa, XLM-R or MPNet model for fine-tuning, from a folder or a Hugging Face id, which may end in
 * `@revision`. A plain model, one without sentence-transformers' files, gets mean pooling.
 */
export async function loadModel(source: string, job: JobOptions = {}): Promise<Model> {
  const { files, config: json } = await openModel(source, job);
  const config = trainableConfig(json, source);
  const { pooling: modes = ['mean'], steps = [] } = (await readModules(files)) ?? {};
  const [pooling, hasDense] = [String(modes), steps.some((step) => step !== 'normalize')];
  if (hasDense || (pooling !== 'mean' && pooling !== 'cls')) {
    const remedy = 'To fine-tune, choose a model that is one transformer with mean or first-token pooling.';
    throw unsupported(source, hasDense ? 'a Dense module' : `pooling "${pooling}"`, remedy);
  }
  const tokenizer = await loadTokenizer(files, mostTokens(config));
  // With the prompts' file in the cache, `loadEmbedder` too can load this model offline.
  for (const name of [...INHERITED_FILES, ENCODING_FILE]) await files.find(name);
  const weights = await readWeights(await requireFile(files, WEIGHTS_FILE), config);
  return {
    folder: files.folder,
    revision: files.revision,
    config,
    weights,
    tokenizer,
    pooling,
    normalize: steps.length > 0,
  };
}
