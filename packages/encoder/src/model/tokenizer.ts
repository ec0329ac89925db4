import { InputError } from '@beliefspace/core';
import { Tokenizer } from '@huggingface/tokenizers';
import { readModelJson, TOKENIZER_CONFIG_FILE, TOKENIZER_FILE } from './files.js';

export interface TextReader {
  /** A text's token ids, with the opening and the closing token, cut to `maxLength`. */
  tokenize(text: string): Int32Array;
  maxLength: number;
  /** The id that stands for whatever the vocabulary lacks. */
  unknownId: number | undefined;
}

interface Settings {
  /** The number of positions that the encoder has. */
  positions: number;
  maxLength?: number;
  lowerCase?: boolean;
}

export async function loadTokenizer(folder: string, settings: Settings): Promise<TextReader> {
  const definition = await readModelJson(folder, TOKENIZER_FILE);
  const config = (await readModelJson<{ model_max_length?: number }>(folder, TOKENIZER_CONFIG_FILE)) ?? {};
  const maxLength = Math.min(settings.maxLength ?? config.model_max_length ?? Infinity, settings.positions);
  let tokenizer: Tokenizer;
  try {
    tokenizer = new Tokenizer(definition ?? {}, config);
  } catch (error) {
    throw new InputError(
      `${folder}: ${TOKENIZER_FILE} is not a tokenizer (${(error as Error).message}). Save it again.`,
    );
  }
  return {
    maxLength,
    unknownId: tokenizer.model?.unk_token_id,
    tokenize(text) {
      const { ids } = tokenizer.encode(settings.lowerCase ? text.toLowerCase() : text);
      if (ids.length > maxLength) ids.splice(maxLength - 1, ids.length - maxLength);
      return Int32Array.from(ids);
    },
  };
}
