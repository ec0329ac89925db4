import { readFile } from 'node:fs/promises';
import { InputError } from '@beliefspace/core';

export type Json = Record<string, unknown>;

export const CONFIG_FILE = 'config.json';
export const WEIGHTS_FILE = 'model.safetensors';
export const TOKENIZER_FILE = 'tokenizer.json';
export const TOKENIZER_CONFIG_FILE = 'tokenizer_config.json';
export const MODULES_FILE = 'modules.json';
export const SENTENCE_CONFIG_FILE = 'sentence_bert_config.json';
export const ENCODING_FILE = 'config_sentence_transformers.json';
export const POOLING_FILE = '1_Pooling/config.json';
export const ONNX_FILE = 'onnx/model.onnx';

/** What a fine-tuned model takes over from its base unchanged. */
export const INHERITED_FILES = [CONFIG_FILE, TOKENIZER_FILE, TOKENIZER_CONFIG_FILE, 'special_tokens_map.json'];

/** A model's files, in a folder or on the hub. */
export interface ModelFiles {
  /** The folder or the id, for messages. */
  source: string;
  /** Where the files lie once they have been found. */
  folder: string;
  /** The hub's commit. */
  revision?: string;
  /** A file's path on this machine, or undefined if the model has no such file. */
  find(name: string): Promise<string | undefined>;
  /** Says why a file that is needed was not found. */
  missing(name: string, remedy: string): InputError;
}

export async function requireFile(files: ModelFiles, name: string): Promise<string> {
  const path = await files.find(name);
  if (path) return path;
  throw files.missing(name, "Python's SentenceTransformer(name).save(folder) writes a folder with all that is needed.");
}

export function unsupported(source: string, what: string, remedy: string): InputError {
  return new InputError(`${source}: unsupported architecture (${what}). ${remedy}`);
}

export function unreadable(path: string, error: unknown): InputError {
  return new InputError(`${path} cannot be read: ${(error as Error).message}. Download or save it again.`);
}

export async function readJson<T = Json>(path: string): Promise<T> {
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** One of a model's JSON files, or undefined if the model has none of that name. */
export async function findJson<T = Json>(files: ModelFiles, name: string): Promise<T | undefined> {
  const path = await files.find(name);
  return path === undefined ? undefined : readJson<T>(path);
}
