import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@beliefspace/core';

export type Json = Record<string, unknown>;

export const CONFIG_FILE = 'config.json';
export const WEIGHTS_FILE = 'model.safetensors';
export const TOKENIZER_FILE = 'tokenizer.json';
export const TOKENIZER_CONFIG_FILE = 'tokenizer_config.json';
export const MODULES_FILE = 'modules.json';
export const SENTENCE_CONFIG_FILE = 'sentence_bert_config.json';
export const POOLING_FILE = '1_Pooling/config.json';

export const REQUIRED_FILES = [CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE];
/** What a fine-tuned model takes over from its base unchanged. */
export const INHERITED_FILES = [CONFIG_FILE, TOKENIZER_FILE, TOKENIZER_CONFIG_FILE, 'special_tokens_map.json'];
export const MODEL_FILES = [...INHERITED_FILES, MODULES_FILE, SENTENCE_CONFIG_FILE, POOLING_FILE, WEIGHTS_FILE];

export function missingFile(source: string, name: string): InputError {
  return new InputError(
    `${source} has no ${name}. A model needs ${REQUIRED_FILES.join(', ')}; ` +
      "Python's SentenceTransformer(name).save(folder) writes them.",
  );
}

/** Reads one of a model's JSON files, or gives undefined if the model has none of that name. */
export async function readModelJson<T = Json>(folder: string, name: string): Promise<T | undefined> {
  const path = join(folder, name);
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${(error as Error).message}. Download or save it again.`);
  }
}
