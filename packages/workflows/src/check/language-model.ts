import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError, type JobOptions, type Votes } from '@beliefspace/core';
import { assertEndpoint, type LanguageModel, predictStances } from '@beliefspace/llm';

/** These name hosts, folders and variables of this machine, so a server must not take them from a request. */
export interface LanguageModelOptions extends JobOptions {
  /** The base URL of an OpenAI-compatible endpoint. Without it nothing is sent anywhere. */
  llmUrl?: string;
  llmModel?: string;
  /** The name of the environment variable that holds this endpoint's key. Default: no key. */
  llmKeyEnv?: string;
  /** The folder of cached replies. Default: `beliefspace/replies` in the user's cache folder. */
  llmCache?: string;
  /** Requests at a time. Default: 4. */
  llmConcurrency?: number;
}

export interface BaselineOptions extends LanguageModelOptions {
  /** The most beliefs of a person that a prompt shows. Default: all. */
  llmHistory?: number;
  seed?: number;
}

/** The endpoint that the options name. Call it before long work: it throws if anything is missing. */
export function languageModelOf(options: LanguageModelOptions): LanguageModel {
  const {
    llmUrl: url,
    llmModel: model = '',
    llmKeyEnv,
    llmConcurrency: concurrency,
    onProgress,
    onWarning,
    signal,
  } = options;
  if (!url) throw new InputError('Name the language model with --llm-url and --llm-model. There is no default.');
  const key = llmKeyEnv === undefined ? undefined : process.env[llmKeyEnv]?.trim();
  // The message leaves the name out, in case the key itself was given in its place.
  if (llmKeyEnv !== undefined && !key) {
    throw new InputError('The variable that --llm-key-env names is not set. Give the name of a variable, not the key.');
  }
  assertEndpoint({ url, model, key });
  const cache =
    options.llmCache ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'beliefspace', 'replies');
  return { url, model, key, cache, concurrency, onProgress, onWarning, signal };
}

/** The paper's few-shot baseline: 1, -1, or 0 for unanswered, for each row of `test`. */
export async function languageModelBaseline(train: Votes, test: Votes, options: BaselineOptions): Promise<Int8Array> {
  return predictStances(train, test, { ...languageModelOf(options), history: options.llmHistory, seed: options.seed });
}
