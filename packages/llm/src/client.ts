import { InputError, option } from '@beliefspace/core';
import { createSender, type Outcome } from './endpoint.js';
import type { LanguageModel } from './options.js';

/** Tokens for a one-word answer, and for a model that reasons first. */
export const [SHORT_REPLY, LONG_REPLY] = [16, 4096];

/** A prompt that overflows the context may also be refused in the name of `max_tokens`, but in other words. */
const UNSUPPORTED = /unsupported|not support|unrecognized|unknown|not permitted|deprecated/i;

type Ask = (prompt: string, tokens: number, signal: AbortSignal) => Promise<Outcome>;

/** Asks one question. A wrong address, key or model is an `InputError`, as is a server that refuses every prompt. */
export async function createClient(options: LanguageModel): Promise<Ask> {
  const send = await createSender(options);
  let [limit, temperature]: ['max_tokens' | 'max_completion_tokens', number | undefined] = ['max_tokens', 0];

  // Servers disagree: some know only `max_tokens`, and OpenAI's newer models refuse it and any set temperature.
  const ask: Ask = async (prompt, tokens, signal) => {
    const sent = { temperature, [limit]: limit === 'max_tokens' ? tokens : LONG_REPLY };
    const outcome = await send(prompt, sent, signal);
    if ('reply' in outcome || outcome.isOfServer || !UNSUPPORTED.test(outcome.fault)) return outcome;
    if ('max_tokens' in sent && outcome.fault.includes('max_tokens')) limit = 'max_completion_tokens';
    else if (sent.temperature === 0 && outcome.fault.includes('temperature')) {
      if (temperature === 0) options.onWarning?.(`${options.model} takes no temperature, so its replies may vary.`);
      temperature = undefined;
    } else return outcome;
    return ask(prompt, tokens, signal);
  };

  const askFirst: Ask = async (prompt, tokens, signal) => {
    const outcome = await ask(prompt, tokens, signal);
    if ('reply' in outcome || outcome.isOfServer) return outcome;
    // The status is the same whether a prompt is too long or the request is wrong. A short prompt tells them apart.
    const trial = await ask('Say yes.', tokens, signal);
    if ('reply' in trial || trial.isOfServer) return outcome;
    throw new InputError(`${options.url} refuses every request (${trial.fault}). Check `, option('llmModel'), '.');
  };

  let first: Promise<Outcome> | undefined;
  return (...question) => {
    if (first) return first.then(() => ask(...question));
    first = askFirst(...question);
    return first;
  };
}
