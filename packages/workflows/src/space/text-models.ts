import { existsSync } from 'node:fs';
import type { JobOptions, Vectors } from '@beliefspace/core';
import { type FrozenEmbedder, type FrozenOptions, loadEmbedder, type RuntimeOptions } from '@beliefspace/encoder';
import { DEFAULT_MODEL, MULTILINGUAL_MODEL } from './language.js';

/** The models that read statements beside the fine-tuned encoder: each a folder, or an id with perhaps `@revision`. */
export interface TextModels {
  frozen?: string;
  inference?: string;
}

const ENGLISH = {
  frozen: 'sentence-transformers/all-mpnet-base-v2',
  inference: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
};
const MULTILINGUAL = {
  frozen: 'sentence-transformers/paraphrase-multilingual-mpnet-base-v2',
  inference: 'MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7',
};
/** The languages that the multilingual inference model was trained on, in ISO 639-3. */
const INFERRED = new Set(
  'arb ben bul cmn deu ell eng fra heb hin ind ita jpn kor mar nld pbu pes pol por rus spa swe swh tam tha tur ukr urd vie'.split(
    ' ',
  ),
);
/** Beyond this many statements, MPNet would take longer than the fine-tuning, and the base model reads them instead. */
const MOST_FOR_MPNET = 20_000;

export const readsEnglishOnly = (inference: string): boolean => inference === ENGLISH.inference;

/** The defaults for statements that the base `model` is to learn. One from a folder reads for itself, so nothing is downloaded. */
export async function defaultTextModels(model: string, texts: readonly string[]): Promise<TextModels> {
  if (existsSync(model)) return { frozen: model };
  const sample = texts
    .filter((_, index) => index % Math.ceil(texts.length / 40) === 0)
    .map((text) => text.slice(0, 100));
  const language =
    model === DEFAULT_MODEL ? 'eng' : (await import('franc')).franc(sample.join(' '), { ignore: ['sco'] });
  const { frozen, inference } = language === 'eng' && model !== MULTILINGUAL_MODEL ? ENGLISH : MULTILINGUAL;
  return { frozen: texts.length > MOST_FOR_MPNET ? model : frozen, ...(INFERRED.has(language) && { inference }) };
}

/** In 8 bits these models are twice as fast, and predict as well. That needs the processor. */
export function frozenRuntime({ threads, signal, onProgress, onWarning }: RuntimeOptions & JobOptions): FrozenOptions {
  return { quantized: true, threads, signal, onProgress, onWarning };
}

export const loadFrozen = (source: string, options: RuntimeOptions & JobOptions): Promise<FrozenEmbedder> =>
  loadEmbedder(source, frozenRuntime(options));

/** What the vote model's prior reads of some statements. */
export async function frozenVectors(
  embedder: FrozenEmbedder,
  texts: readonly string[],
  job: JobOptions,
): Promise<Vectors[]> {
  const { final, middle } = await embedder.embedLayers(texts, { ...job, stage: 'Reading statements' });
  return middle ? [final, middle] : [final];
}
