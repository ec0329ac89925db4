import { assertTexts, createVectors, InputError, type JobOptions, type Vectors, vectorAt } from '@beliefspace/core';
import { Tensor } from 'onnxruntime-node';
import { Graph } from '../graph/graph.js';
import type { Model } from '../model/load.js';
import { WORDS, weightNamed, weightShapes } from '../model/weights.js';
import { pack, packedEncoder } from './packing.js';
import { createSession, type RuntimeOptions } from './session.js';
import { unitRows } from './transformer.js';

/** Small enough for a layer's activations to stay in the processor's cache. */
const BATCH_TOKENS = 1024;

export interface Embedder {
  /** One vector per text. A text's vector does not depend on the others, beyond rounding. */
  embed(texts: readonly string[], job?: JobOptions & { stage?: string }): Promise<Vectors>;
  /** Frees the runtime's memory. */
  dispose(): Promise<void>;
}

/** Positions of the texts, longest first, in batches. */
function batchByLength(tokens: readonly Int32Array[]): number[][] {
  const batches: number[][] = [];
  let size = Infinity;
  for (const index of [...tokens.keys()].sort((a, b) => tokens[b].length - tokens[a].length)) {
    if (size >= BATCH_TOKENS) {
      batches.push([]);
      size = 0;
    }
    batches[batches.length - 1].push(index);
    size += tokens[index].length;
  }
  return batches;
}

export async function createEmbedder(model: Model, options: RuntimeOptions = {}): Promise<Embedder> {
  if (!model?.weights) throw new InputError('Give the model as `await loadModel(idOrFolder)` returns it.');
  const g = new Graph();
  for (const [name, shape] of weightShapes(model.config)) {
    // The runtime repacks constant matrices for speed. The word table is only looked up, and as an input is not copied.
    if (name === WORDS) g.input(name, 'float32', shape);
    else g.constant(name, weightNamed(model.weights, name).data, shape);
  }
  const pooled = packedEncoder(g, model.config);
  g.output('vectors', model.normalize ? unitRows(g, pooled) : pooled);
  const session = await createSession(g, options);
  const { data, shape } = weightNamed(model.weights, WORDS);
  const words = new Tensor('float32', data, shape);

  return {
    dispose: () => session.release(),
    async embed(texts, { signal, onProgress, stage = 'Embedding' } = {}) {
      assertTexts(texts);
      const dimensions = model.config.hidden_size;
      const vectors = createVectors(texts.length, dimensions);
      const tokens = texts.map(model.tokenizer.tokenize);
      const batches = batchByLength(tokens);
      for (const [done, batch] of batches.entries()) {
        signal?.throwIfAborted();
        const members = batch.map((index) => tokens[index]);
        const outputs = await session.run({ ...pack(members, model).feeds, [WORDS]: words });
        const encoded = { count: batch.length, dimensions, values: outputs.vectors.data as Float32Array };
        for (const [row, index] of batch.entries()) vectorAt(vectors, index).set(vectorAt(encoded, row));
        onProgress?.({ stage, done: done + 1, total: batches.length });
      }
      return vectors;
    },
  };
}

/** Embeds one list of texts. For repeated calls, keep an embedder from `createEmbedder`. */
export async function embedTexts(
  model: Model,
  texts: readonly string[],
  options: RuntimeOptions & JobOptions & { stage?: string } = {},
): Promise<Vectors> {
  const embedder = await createEmbedder(model, options);
  try {
    return await embedder.embed(texts, options);
  } finally {
    await embedder.dispose();
  }
}
