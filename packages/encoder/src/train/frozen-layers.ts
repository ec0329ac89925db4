import { InputError, type JobOptions } from '@beliefspace/core';
import { Tensor } from 'onnxruntime-common';
import type { Model } from '../model/load.js';
import type { Sequence } from '../model/tokenizer.js';
import { weightShapes } from '../model/weights.js';
import { type LowerLayers, modelBackbone, runAll, type TokenVectors } from '../run/backbone.js';
import type { RuntimeOptions } from '../run/session.js';

export interface FreezingOptions {
  /**
   * The embeddings and this many of the lowest layers do not learn, and run without dropout. From 0 to one less than
   * the model has. Default: everything learns.
   */
  frozenLayers?: number;
  /** The bytes in which the frozen layers' outputs are kept. Texts beyond them are run at each use. Default 2^30. */
  cacheBytes?: number;
}

export interface FrozenLayers extends LowerLayers {
  /** The weights that do not learn. */
  names: ReadonlySet<string>;
  dispose(): Promise<void>;
}

/** Runs the lowest `layer` layers on the sequences. It does so ahead, so that a resumed run has the very same values. */
export async function freezeLayers(
  model: Model,
  sequences: readonly Sequence[],
  layer: number,
  { cacheBytes = 2 ** 30, ...options }: FreezingOptions & RuntimeOptions & JobOptions,
): Promise<FrozenLayers> {
  const { num_hidden_layers: layers, hidden_size: hidden } = model.config;
  if (!Number.isInteger(layer) || layer < 0 || layer >= layers) {
    throw new InputError(`Give the frozen layers as a whole number from 0 to ${layers - 1}.`);
  }
  const config = { ...model.config, num_hidden_layers: layer };
  const backbone = await modelBackbone({ ...model, config }, options);
  const run = async (some: readonly Sequence[], job: JobOptions): Promise<Map<Sequence, Float32Array>> => {
    const values = ({ final }: TokenVectors): Float32Array => final.values;
    const outputs = await runAll(backbone, some, values, { ...job, stage: 'Running the frozen layers' });
    return new Map(some.map((sequence, index) => [sequence, outputs[index]]));
  };
  let room = cacheBytes / (hidden * Float32Array.BYTES_PER_ELEMENT);
  const fitting = sequences.filter(({ ids }) => {
    room -= ids.length;
    return room >= 0;
  });
  const kept = await run(fitting, options).catch(async (error) => {
    await backbone.dispose();
    throw error;
  });
  return {
    layer,
    names: new Set(weightShapes(config).keys()),
    dispose: backbone.dispose,
    async outputs(batch) {
      const fresh = await run(
        batch.filter((sequence) => !kept.has(sequence)),
        {},
      );
      const values = new Float32Array(hidden * batch.reduce((count, { ids }) => count + ids.length, 0));
      let start = 0;
      for (const sequence of batch) {
        values.set(kept.get(sequence) ?? fresh.get(sequence) ?? [], start);
        start += sequence.ids.length * hidden;
      }
      return new Tensor('float32', values, [values.length / hidden, hidden]);
    },
  };
}
