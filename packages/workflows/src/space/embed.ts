import { type JobOptions, type Vectors, vectorAt } from '@beliefspace/core';
import { readLines } from '@beliefspace/data';
import { loadEmbedder } from '@beliefspace/encoder';
import { embedOptions, type OptionsOf } from '../options/index.js';
import { validate } from '../validate.js';
import { unreadableTexts, warnOfUnreadable } from './language.js';
import { atRevision } from './revision.js';
import { isSpace } from './store/manifest.js';
import { encoderFolder } from './store/open.js';

/** Spread evenly over the file, this many lines are checked for their language. */
const LANGUAGE_SAMPLE = 200;
/** Up to this many lines, laying the weights out for the processor costs more than it saves. */
const FEW_TEXTS = 500;

/** One vector per line of a text file, from a Hugging Face id, a model's folder or a saved space. */
export async function embed(
  source: string,
  textsPath: string,
  options: OptionsOf<typeof embedOptions> & JobOptions = {},
): Promise<Vectors> {
  validate(embedOptions, options);
  const texts = await readLines(textsPath, options);
  const named = atRevision(source, options.revision);
  const model = await loadEmbedder(isSpace(named) ? await encoderFolder(named) : named, {
    ...options,
    prepack: texts.length > FEW_TEXTS,
  });
  const sample = texts.filter((_, line) => line % Math.ceil(texts.length / LANGUAGE_SAMPLE) === 0);
  warnOfUnreadable(unreadableTexts(model, sample), sample.length, options);
  return model.embed(texts, options).finally(model.dispose);
}

/** One vector as numbers of the nine digits that a float32 can hold, so that JSON prints no more. */
export function vectorNumbers(vectors: Vectors, index: number): number[] {
  return Array.from(vectorAt(vectors, index), (value) => Number(value.toPrecision(9)));
}
