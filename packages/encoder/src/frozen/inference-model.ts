import { InputError, vectorAt } from '@beliefspace/core';
import type { Config } from '../model/config.js';
import type { Json } from '../model/files.js';
import { openModel } from '../model/open.js';
import { readTensors } from '../model/safetensors.js';
import type { TextReader } from '../model/tokenizer.js';
import { byPlainName, plainName, weightNamed } from '../model/weights.js';
import { runAll, type StagedJob, type TokenVectors } from '../run/backbone.js';
import { createHead, type Dense } from '../run/head.js';
import { stack } from '../run/pooling.js';
import { type FrozenOptions, loadBackbone } from './load-backbone.js';

const LABELS = ['entailment', 'neutral', 'contradiction'] as const;

/** The probabilities that a premise entails a hypothesis, leaves it open or contradicts it. They add up to one. */
export type Inference = Record<(typeof LABELS)[number], number>;

export interface InferenceModel {
  classify(pairs: readonly (readonly [premise: string, hypothesis: string])[], job?: StagedJob): Promise<Inference[]>;
  /** The hub's commit. `id@revision` loads this very model again. */
  revision?: string;
  tokenizer: TextReader;
  dispose(): Promise<void>;
}

/** Models order their labels differently, and only `id2label` tells how. */
function labelPlaces({ id2label }: Json, source: string): number[] {
  const entries = Object.entries(id2label ?? {});
  const places = LABELS.map((label) => entries.find(([, name]) => String(name).toLowerCase() === label)?.[0]);
  if (entries.length === LABELS.length && !places.includes(undefined)) return places.map(Number);
  throw new InputError(
    `${source} is no inference model: its labels are not ${LABELS.join(', ')}. ` +
      'Choose one such as cross-encoder/nli-deberta-v3-small.',
  );
}

/** The two layers between the first token's vector and the logits. */
async function readClassifier({ path, config }: { path: string; config: Config }): Promise<Dense[]> {
  const { model_type: type, hidden_size: hidden } = config;
  const [inner, outer] =
    type === 'bert' || type === 'deberta-v2'
      ? ['pooler.dense', 'classifier']
      : ['classifier.dense', 'classifier.out_proj'];
  const shapes = new Map([
    [`${inner}.weight`, [hidden, hidden]],
    [`${inner}.bias`, [hidden]],
    [`${outer}.weight`, [LABELS.length, hidden]],
    [`${outer}.bias`, [LABELS.length]],
  ]);
  const weights = byPlainName((await readTensors(path, (name) => shapes.has(plainName(name)))).tensors, shapes, path);
  const dense = (name: string, activation: Dense['activation']): Dense => ({
    weight: weightNamed(weights, `${name}.weight`),
    bias: weightNamed(weights, `${name}.bias`),
    activation,
  });
  return [dense(inner, type === 'deberta-v2' ? 'gelu' : 'tanh'), dense(outer, 'identity')];
}

const isPair = (pair: unknown): boolean =>
  Array.isArray(pair) && pair.length === 2 && pair.every((text) => typeof text === 'string');

/**
 * A natural-language inference model from a folder or a Hugging Face id, in the same formats as `loadEmbedder`.
 * @example await (await loadInferenceModel('cross-encoder/nli-deberta-v3-small')).classify([['All agree.', 'None agree.']])
 */
export async function loadInferenceModel(source: string, options: FrozenOptions = {}): Promise<InferenceModel> {
  const model = await openModel(source, options);
  const places = labelPlaces(model.config, source);
  const { tokenizer, backbone, stored } = await loadBackbone(model, ['logits'], options);
  const head = await createHead(stored ? await readClassifier(stored) : []);
  const first = ({ final }: TokenVectors): Float32Array => vectorAt(final, 0).slice();
  return {
    revision: model.files.revision,
    tokenizer,
    async classify(pairs, { stage = 'Comparing statements', ...job } = {}) {
      if (!Array.isArray(pairs) || !pairs.every(isPair)) {
        throw new InputError('Give the pairs as an array of [premise, hypothesis], both strings.');
      }
      if (pairs.length === 0) return [];
      const sequences = pairs.map(([premise, hypothesis]) => tokenizer.tokenizePair(premise, hypothesis));
      const logits = await head.apply(stack(await runAll(backbone, sequences, first, { ...job, stage })));
      return pairs.map((_, index) => {
        const row = vectorAt(logits, index);
        const [entailment, neutral, contradiction] = places.map(
          (place) => 1 / row.reduce((total, logit) => total + Math.exp(logit - row[place]), 0),
        );
        return { entailment, neutral, contradiction };
      });
    },
    async dispose() {
      await Promise.all([backbone.dispose(), head.dispose()]);
    },
  };
}
