import { InputError } from '@beliefspace/core';
import { Tokenizer } from '@huggingface/tokenizers';
import {
  findJson,
  type ModelFiles,
  readJson,
  requireFile,
  SENTENCE_CONFIG_FILE,
  TOKENIZER_CONFIG_FILE,
  TOKENIZER_FILE,
} from './files.js';
import { type UnigramDefinition, unigramTokenizer } from './unigram.js';

/** What a model reads at once: a text, or a pair of texts. */
export interface Sequence {
  ids: Int32Array;
  /** Which text of a pair each token belongs to. Default: zeros. */
  types?: Int32Array;
}

export interface TextReader {
  /** A text's token ids, with the opening and the closing token, cut to `maxLength`. */
  tokenize(text: string): Int32Array;
  tokenizePair(first: string, second: string): Sequence;
  /** How many tokens of a text that begins with `prompt` come before the text itself. */
  promptLength(prompt: string): number;
  maxLength: number;
  lowerCase: boolean;
  vocabularySize: number;
  /** The id that stands for whatever the vocabulary lacks. */
  unknownId: number | undefined;
}

/** Stand in for the texts while the tokenizer says where its special tokens go. */
const SLOTS = ['\0first', '\0second'];

/** The `longest_first` rule: the longer text is cut first, and keeps the odd token if both are cut. */
function pairLengths(first: number, second: number, room: number): number[] {
  const shorter = Math.min(first, second, Math.floor(room / 2));
  return first > second ? [room - shorter, shorter] : [shorter, room - shorter];
}

/** `positions` is the most tokens that the encoder can take. */
export async function loadTokenizer(files: ModelFiles, positions: number): Promise<TextReader> {
  const path = await requireFile(files, TOKENIZER_FILE);
  const definition = await readJson(path);
  const config = (await findJson<{ model_max_length?: number }>(files, TOKENIZER_CONFIG_FILE)) ?? {};
  const settings = await findJson<{ max_seq_length?: number; do_lower_case?: boolean }>(files, SENTENCE_CONFIG_FILE);
  const maxLength = Math.min(settings?.max_seq_length ?? config.model_max_length ?? Infinity, positions);
  const lowerCase = settings?.do_lower_case ?? false;
  let tokenizer: Tokenizer;
  try {
    const isUnigram = (definition as UnigramDefinition).model?.type === 'Unigram';
    tokenizer = isUnigram
      ? unigramTokenizer(definition as UnigramDefinition, config)
      : new Tokenizer(definition, config);
  } catch (error) {
    throw new InputError(`${path} is not a tokenizer (${(error as Error).message}). Save it again.`);
  }
  const encode = (text: string): number[] =>
    tokenizer.encode(lowerCase ? text.toLowerCase() : text, { add_special_tokens: false }).ids;
  const layoutOf = (second: string[] | null): { tokens: string[]; token_type_ids?: number[] } =>
    tokenizer.post_processor?.([SLOTS[0]], second, true) ?? { tokens: [SLOTS[0], ...(second ?? [])] };
  const fill = (layout: string[], texts: number[][]): number[][] =>
    layout.map((token) => texts[SLOTS.indexOf(token)] ?? [tokenizer.token_to_id(token)]);
  const single = layoutOf(null).tokens;

  return {
    maxLength,
    lowerCase,
    vocabularySize: tokenizer.model?.vocab.length ?? 0,
    unknownId: tokenizer.model?.unk_token_id,
    tokenize: (text) => Int32Array.from(fill(single, [encode(text).slice(0, maxLength - single.length + 1)]).flat()),
    promptLength: (prompt) => single.indexOf(SLOTS[0]) + encode(prompt).length,
    tokenizePair(first, second) {
      const { tokens, token_type_ids: types } = layoutOf([SLOTS[1]]);
      const texts = [encode(first), encode(second)];
      const lengths = pairLengths(texts[0].length, texts[1].length, maxLength - tokens.length + 2);
      const parts = fill(
        tokens,
        texts.map((ids, i) => ids.slice(0, lengths[i])),
      );
      return {
        ids: Int32Array.from(parts.flat()),
        types: Int32Array.from(parts.flatMap((part, i) => part.map(() => types?.[i] ?? 0))),
      };
    },
  };
}
