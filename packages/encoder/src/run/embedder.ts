import { assertTexts, InputError, selectVectors, type Vectors } from '@beliefspace/core';
import type { Model } from '../model/load.js';
import type { Modules } from '../model/modules.js';
import type { TextReader } from '../model/tokenizer.js';
import { type Backbone, modelBackbone, runAll, type StagedJob } from './backbone.js';
import { createHead } from './head.js';
import { pool, stack } from './pooling.js';
import type { RuntimeOptions } from './session.js';

export interface LayerVectors {
  /** The model's own vectors. */
  final: Vectors;
  /** The mean of the tokens' vectors after round(0.6 x layers) layers, unscaled. An ONNX file does not give them. */
  middle?: Vectors;
}

export interface Embedder {
  /** One vector per text. A text's vector does not depend on the others, beyond rounding. */
  embed(texts: readonly string[], job?: StagedJob): Promise<Vectors>;
  /** The same, and from the same pass the vectors of a middle layer. */
  embedLayers(texts: readonly string[], job?: StagedJob): Promise<LayerVectors>;
  /** Frees the runtime's memory. */
  dispose(): Promise<void>;
}

/** Puts `prompt` before each text, and follows the backbone with the modules. */
export async function embedderOf(
  backbone: Backbone,
  tokenizer: TextReader,
  modules: Modules,
  prompt = '',
): Promise<Embedder> {
  const head = await createHead(modules.steps);
  const skipped = prompt && !modules.includePrompt ? tokenizer.promptLength(prompt) : 0;
  const embedLayers: Embedder['embedLayers'] = async (texts, { stage = 'Embedding', ...job } = {}) => {
    assertTexts(texts);
    if (texts.length === 0) {
      // An ONNX file need not state how long its vectors are, so one text finds out.
      const { final, middle } = await embedLayers(['.']);
      return { final: selectVectors(final, []), middle: middle && selectVectors(middle, []) };
    }
    const pooled = await runAll(
      backbone,
      texts.map((text) => ({ ids: tokenizer.tokenize(prompt + text) })),
      ({ final, middle }) => [
        pool(final, modules.pooling, skipped),
        ...(middle ? [pool(middle, ['mean'], skipped)] : []),
      ],
      { ...job, stage },
    );
    const [final, middle] = pooled[0].map((_, layer) => stack(pooled.map((vectors) => vectors[layer])));
    return { final: await head.apply(final), middle };
  };
  return {
    embedLayers,
    embed: async (texts, job) => (await embedLayers(texts, job)).final,
    async dispose() {
      await Promise.all([backbone.dispose(), head.dispose()]);
    },
  };
}

/** An embedder of a model in memory, such as one that was just fine-tuned. */
export async function createEmbedder(model: Model, options: RuntimeOptions = {}): Promise<Embedder> {
  if (!model?.weights) throw new InputError('Give the model as `await loadModel(idOrFolder)` returns it.');
  const modules: Modules = {
    pooling: [model.pooling],
    includePrompt: true,
    steps: model.normalize ? ['normalize'] : [],
  };
  return embedderOf(await modelBackbone(model, options), model.tokenizer, modules);
}

/** Embeds one list of texts. For repeated calls, keep an embedder from `createEmbedder`. */
export async function embedTexts(
  model: Model,
  texts: readonly string[],
  options: RuntimeOptions & StagedJob = {},
): Promise<Vectors> {
  const embedder = await createEmbedder(model, options);
  try {
    return await embedder.embed(texts, options);
  } finally {
    await embedder.dispose();
  }
}
