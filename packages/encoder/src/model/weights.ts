import { InputError } from '@beliefspace/core';
import type { Config } from './config.js';

export interface Weight {
  shape: readonly number[];
  data: Float32Array;
}

/** Tensors by their Hugging Face names. */
export type Weights = ReadonlyMap<string, Weight>;

export const WORDS = 'embeddings.word_embeddings.weight';
export const POSITIONS = 'embeddings.position_embeddings.weight';
export const TOKEN_TYPES = 'embeddings.token_type_embeddings.weight';
export const RELATIVE_BIAS = 'encoder.relative_attention_bias.weight';
export const DISTANCES = 'encoder.rel_embeddings.weight';
export const DISTANCE_NORM = 'encoder.LayerNorm';
export const EMBEDDING_NORM = 'embeddings.LayerNorm';

type Part = 'query' | 'key' | 'value' | 'mix' | 'attentionNorm' | 'expand' | 'contract' | 'outputNorm';

/** The names of one layer's parts, each of which has a `.weight` and a `.bias`. */
export function layerNames(config: Config, layer: number): Record<Part, string> {
  const suffix = config.model_type === 'deberta-v2' ? '_proj' : '';
  const [query, key, value, mix, attentionNorm] = (
    config.model_type === 'mpnet'
      ? ['attn.q', 'attn.k', 'attn.v', 'attn.o', 'LayerNorm']
      : [`self.query${suffix}`, `self.key${suffix}`, `self.value${suffix}`, 'output.dense', 'output.LayerNorm']
  ).map((name) => `encoder.layer.${layer}.attention.${name}`);
  const [expand, contract, outputNorm] = ['intermediate.dense', 'output.dense', 'output.LayerNorm'].map(
    (name) => `encoder.layer.${layer}.${name}`,
  );
  return { query, key, value, mix, attentionNorm, expand, contract, outputNorm };
}

/** The name and shape of every tensor that the encoder uses. */
export function weightShapes(config: Config): Map<string, number[]> {
  const { hidden_size: hidden, intermediate_size: wide } = config;
  const shapes = new Map([[WORDS, [config.vocab_size, hidden]]]);
  const part = (name: string, ...shape: number[]): void => {
    shapes.set(`${name}.weight`, shape).set(`${name}.bias`, [shape[0]]);
  };
  if (config.model_type === 'deberta-v2') {
    shapes.set(DISTANCES, [2 * config.position_buckets, hidden]);
    part(DISTANCE_NORM, hidden);
  } else {
    shapes.set(POSITIONS, [config.max_position_embeddings, hidden]);
    if (config.model_type !== 'mpnet') shapes.set(TOKEN_TYPES, [config.type_vocab_size, hidden]);
    else shapes.set(RELATIVE_BIAS, [config.relative_attention_num_buckets, config.num_attention_heads]);
  }
  part(EMBEDDING_NORM, hidden);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const names = layerNames(config, layer);
    for (const name of [names.query, names.key, names.value, names.mix]) part(name, hidden, hidden);
    for (const name of [names.attentionNorm, names.outputNorm]) part(name, hidden);
    part(names.expand, wide, hidden);
    part(names.contract, hidden, wide);
  }
  return shapes;
}

/** Checkpoints with a task head prefix the encoder's tensors, and old ones use TensorFlow's names. */
export function plainName(name: string): string {
  return name
    .replace(/^(bert|roberta|mpnet|deberta)\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias');
}

/** The tensors of the file at `path` under their plain names, once all of `shapes` are known to be among them. */
export function byPlainName<T extends Pick<Weight, 'shape'>>(
  tensors: ReadonlyMap<string, T>,
  shapes: ReadonlyMap<string, number[]>,
  path: string,
): Map<string, T> {
  const renamed = new Map(Array.from(tensors, ([name, tensor]) => [plainName(name), tensor]));
  for (const [name, shape] of shapes) {
    if (String(renamed.get(name)?.shape) === String(shape)) continue;
    throw new InputError(`${path} lacks ${name} of shape [${shape}], as config.json needs. Download or save it again.`);
  }
  return renamed;
}

/** A tensor that is known to be there. */
export function weightNamed(weights: Weights, name: string): Weight {
  const weight = weights.get(name);
  if (!weight) throw new Error(`There is no tensor named ${name}.`);
  return weight;
}
