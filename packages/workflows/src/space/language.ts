import type { JobOptions } from '@beliefspace/core';
import { loadModel, type Model } from '@beliefspace/encoder';

export const DEFAULT_MODEL = 'sentence-transformers/all-MiniLM-L6-v2';
export const MULTILINGUAL_MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

/** A vocabulary this large covers many languages, and splits words of them all. */
const MULTILINGUAL_VOCABULARY = 100_000;
/** A vocabulary holds most words of its own language whole, and splits those of others into about two pieces or more. */
const MOST_PIECES_PER_WORD = 1.35;
/** Keeps a rare name in a short text from counting as another language. */
const SPARE_PIECES = 3;
/** The share of unreadable statements above which the default becomes the multilingual model. */
const MOST_UNREADABLE = 0.1;
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}])+/gu;

/** The texts that the model's vocabulary breaks into scraps or does not know. */
export function unreadableTexts({ tokenizer }: Pick<Model, 'tokenizer'>, texts: readonly string[]): string[] {
  if (tokenizer.vocabularySize >= MULTILINGUAL_VOCABULARY) return [];
  return texts.filter((text) => {
    const words = (text.match(WORD) ?? []).slice(0, 40);
    const pieces = tokenizer.tokenize(words.join(' ')).subarray(1, -1);
    const unknown = pieces.filter((id) => id === tokenizer.unknownId).length;
    // A script without spaces, such as Thai, can make a whole sentence one unknown word.
    return (
      unknown > pieces.length / 2 || pieces.length + 3 * unknown > MOST_PIECES_PER_WORD * words.length + SPARE_PIECES
    );
  });
}

export function warnOfUnreadable(unreadable: readonly string[], total: number, job: JobOptions): void {
  if (unreadable.length === 0) return;
  job.onWarning?.(
    `${unreadable.length} of ${total} texts may be in a language that the model cannot read, and their vectors then ` +
      `mean little. For other languages, train from the model ${MULTILINGUAL_MODEL}.`,
  );
}

/** The named model or else a default that reads these statements: English, or multilingual. */
export async function chooseModel(
  name: string | undefined,
  texts: readonly string[],
  job: JobOptions,
): Promise<{ name: string; model: Model }> {
  const model = await loadModel(name ?? DEFAULT_MODEL, job);
  const unreadable = unreadableTexts(model, texts);
  if (name === undefined && unreadable.length > MOST_UNREADABLE * texts.length) {
    job.onWarning?.(
      `${unreadable.length} of ${texts.length} statements seem not to be English, so the model is ${MULTILINGUAL_MODEL}.`,
    );
    return { name: MULTILINGUAL_MODEL, model: await loadModel(MULTILINGUAL_MODEL, job) };
  }
  warnOfUnreadable(unreadable, texts.length, job);
  return { name: name ?? DEFAULT_MODEL, model };
}
