import { InputError, option } from '@beliefspace/core';
import type { OpenAI } from 'openai';
import { assertCount, type LanguageModel } from './options.js';
import { type Reply, readReply } from './reply.js';

/** A reply, or why there is none. A fault `isOfServer` unless the prompt may have caused it, as by its length. */
export type Outcome = Reply | { fault: string; isOfServer: boolean };

type Settings = Pick<OpenAI.ChatCompletionCreateParams, 'temperature' | 'max_tokens' | 'max_completion_tokens'>;

const PROMPT_FAULTS = [400, 413, 422];

/** Throws an `InputError` unless the endpoint is fully named. */
export function assertEndpoint({ url, model, key }: Pick<LanguageModel, 'url' | 'model' | 'key'>): void {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password || parsed.search) {
    throw new InputError(
      'Give ',
      option('llmUrl'),
      ' as a plain http or https address, such as http://127.0.0.1:8080/v1.',
    );
  }
  if (!model) throw new InputError(`Name the model at ${url} with `, option('llmModel'), '.');
  if (key && !/^[!-~]+$/.test(key))
    throw new InputError('The key holds a space or a special character. Copy it again.');
}

/** Sends one request. A wrong address, key or model is an `InputError`. */
export async function createSender(
  options: LanguageModel,
): Promise<(prompt: string, settings: Settings, signal: AbortSignal) => Promise<Outcome>> {
  assertEndpoint(options);
  const { url, model, key, retries = 4 } = options;
  assertCount('retries', retries, 0);
  const { OpenAI, APIError } = await import('openai');
  // The library adds keys and headers from OPENAI_* variables, which belong to another service, so its headers are
  // replaced whole. A redirect would take people's votes to a host that the user did not name.
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const client = new OpenAI({
    baseURL: url,
    apiKey: 'unused',
    maxRetries: retries,
    logLevel: 'off',
    fetch: (input, init) => fetch(input, { ...init, headers, redirect: 'manual' }),
  });
  return async (prompt, settings, signal) => {
    const completion = await client.chat.completions
      .create({ model, messages: [{ role: 'user', content: prompt }], ...settings }, { signal })
      .catch((error: unknown) => (error instanceof Error ? error : new Error(String(error))));
    signal.throwIfAborted();
    if (!(completion instanceof Error)) {
      if (completion?.choices?.[0]) return readReply(completion.choices[0]);
      throw new InputError(
        `${url} does not answer as an OpenAI-compatible server. Check `,
        option('llmUrl'),
        ', which often ends in /v1.',
      );
    }
    const status = completion instanceof APIError ? completion.status : undefined;
    const fault = (key ? completion.message.replaceAll(key, '[key]') : completion.message).slice(0, 200);
    if (status === undefined) {
      throw new InputError(`No reply from ${url} (${fault}). Check that the server runs there, and try again.`);
    }
    if (PROMPT_FAULTS.includes(status)) return { fault, isOfServer: false };
    if (status >= 500 || status === 408 || status === 429) return { fault, isOfServer: true };
    const remedy =
      status === 401 || status === 403
        ? ['Give its key with ', option('llmKeyEnv')]
        : ['Check ', option('llmUrl'), ' and ', option('llmModel')];
    throw new InputError(`${url} refused the request (${fault}). `, ...remedy, '.');
  };
}
