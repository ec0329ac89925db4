import type { JobOptions, Vectors } from '@beliefspace/core';
import { Tensor } from 'onnxruntime-common';
import { Graph } from '../graph/graph.js';
import type { Config } from '../model/config.js';
import type { Model } from '../model/load.js';
import type { Sequence } from '../model/tokenizer.js';
import { weightNamed, weightShapes } from '../model/weights.js';
import { pack, packedTokens } from './packing.js';
import { createSession, type RuntimeOptions } from './session.js';
import type { Layout } from './transformer.js';

/** Small enough for a layer's activations to stay in the processor's cache. A GPU needs more to keep it busy. */
export const batchTokens = ({ device = 'cpu' }: RuntimeOptions): number => (device === 'cpu' ? 1024 : 8192);

/** The share of the layers that lie below a model's middle vectors. */
const MIDDLE_DEPTH = 0.6;

/** One vector a token. */
export interface TokenVectors {
  /** A single vector where the model pools for itself. */
  final: Vectors;
  /** An ONNX file does not give these. */
  middle?: Vectors;
}

/** A transformer that is ready to run. */
export interface Backbone {
  /** A batch is closed once it has this many tokens, padding counted. */
  batchTokens: number;
  /** Whether only sequences of one length share a batch. */
  equalLengths?: boolean;
  run(batch: readonly Sequence[]): Promise<TokenVectors[]>;
  dispose(): Promise<void>;
}

export type StagedJob = JobOptions & { stage?: string };

/** Layers whose work is done elsewhere. */
export interface LowerLayers {
  /** How many they are. */
  layer: number;
  /** Their last token vectors, as [tokens, hidden]. */
  outputs(batch: readonly Sequence[]): Promise<Tensor>;
}

/** Our own transformer, on weights that `g` already holds under their names. */
export async function packedBackbone(
  g: Graph,
  config: Config,
  options: RuntimeOptions,
  { linear, lower }: { linear?: Layout['linear']; lower?: LowerLayers } = {},
): Promise<Backbone> {
  const types = config.type_vocab_size > 1 ? g.input('types', 'int32') : undefined;
  const states = packedTokens(g, config, undefined, { types, linear, firstLayer: lower?.layer });
  g.output('final', states[states.length - 1]);
  if (!lower) g.output('middle', states[Math.round(MIDDLE_DEPTH * config.num_hidden_layers)]);
  const session = await createSession(g, options);
  const dimensions = config.hidden_size;
  return {
    batchTokens: batchTokens(options),
    dispose: () => session.release(),
    async run(batch) {
      const { feeds } = pack(
        batch.map(({ ids }) => ids),
        { config },
      );
      const typeIds = batch.flatMap((sequence) => Array.from(sequence.ids, (_, i) => sequence.types?.[i] ?? 0));
      const outputs = await session.run({
        ...feeds,
        types: new Tensor('int32', typeIds),
        ...(lower && { lower: await lower.outputs(batch) }),
      });
      let end = 0;
      return batch.map(({ ids: { length: count } }) => {
        end += count * dimensions;
        const [final, middle] = [outputs.final, outputs.middle].filter(Boolean).map(({ data }) => ({
          count,
          dimensions,
          values: (data as Float32Array).subarray(end - count * dimensions, end),
        }));
        return { final, middle };
      });
    },
  };
}

/** The same on a model in memory, whose weights are not copied. On a GPU they are sent to the device once. */
export function modelBackbone(
  { config, weights }: Model,
  options: RuntimeOptions,
  lower?: LowerLayers,
): Promise<Backbone> {
  const g = new Graph();
  for (const name of weightShapes(config).keys()) g.borrow(name, weightNamed(weights, name));
  return packedBackbone(g, config, options, { lower });
}

/** Positions of the sequences, longest first, in batches. */
function batchByLength(lengths: readonly number[], { batchTokens, equalLengths }: Backbone): number[][] {
  const batches: number[][] = [];
  for (const index of [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a])) {
    const batch = batches.at(-1) ?? [];
    const width = lengths[batch[0]];
    if (batch.length * width < batchTokens && !(equalLengths && lengths[index] < width)) batch.push(index);
    else batches.push([index]);
  }
  return batches;
}

/** Runs the sequences in batches, and keeps what `reduce` makes of each one's output. */
export async function runAll<T>(
  backbone: Backbone,
  sequences: readonly Sequence[],
  reduce: (output: TokenVectors) => T,
  { signal, onProgress, stage }: JobOptions & { stage: string },
): Promise<T[]> {
  const batches = batchByLength(
    sequences.map(({ ids }) => ids.length),
    backbone,
  );
  const results = new Array<T>(sequences.length);
  for (const [done, batch] of batches.entries()) {
    signal?.throwIfAborted();
    const outputs = await backbone.run(batch.map((index) => sequences[index]));
    for (const [row, index] of batch.entries()) results[index] = reduce(outputs[row]);
    onProgress?.({ stage, done: done + 1, total: batches.length });
  }
  return results;
}
