import { homedir } from 'node:os';
import { join } from 'node:path';
import { InputError, type JobOptions, option, type Votes } from '@beliefspace/core';
import { assertEndpoint, type LanguageModel, predictStances } from '@beliefspace/llm';
import type { evaluateOptions, languageModelOptions, OptionsOf } from '../options/index.js';

export type LanguageModelOptions = OptionsOf<typeof languageModelOptions> & JobOptions;

export type BaselineOptions = LanguageModelOptions & Pick<OptionsOf<typeof evaluateOptions>, 'llmHistory' | 'seed'>;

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
  if (!url)
    throw new InputError(
      'Name the language model with ',
      option('llmUrl'),
      ' and ',
      option('llmModel'),
      '. There is no default.',
    );
  const key = llmKeyEnv === undefined ? undefined : process.env[llmKeyEnv]?.trim();
  // The message leaves the name out, in case the key itself was given in its place.
  if (llmKeyEnv !== undefined && !key) {
    throw new InputError(
      'The variable that ',
      option('llmKeyEnv'),
      ' names is not set. Give the name of a variable, not the key.',
    );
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
