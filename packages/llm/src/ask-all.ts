import { InputError, type Stance } from '@beliefspace/core';
import { hash, openCache } from './cache.js';
import { createClient, LONG_REPLY, SHORT_REPLY } from './client.js';
import type { Outcome } from './endpoint.js';
import { assertCount, type LanguageModel } from './options.js';
import { withoutReasoning } from './reply.js';

/** Yes-or-no questions. Each prompt is made when its turn comes: together they may not fit in memory. */
export interface Questions {
  stage: string;
  count: number;
  promptAt(index: number): string;
  /** 1 for yes, -1 for no, 0 for a reply that says neither. */
  parse(reply: string): Stance | 0;
}

/** After this many server errors in a row, further requests would only fail too. */
const MOST_SERVER_FAULTS = 8;

/** Each question's answer: 1, -1, or 0 if the server refused the prompt or the reply says neither. */
export async function askAll({ stage, count, promptAt, parse }: Questions, options: LanguageModel): Promise<Int8Array> {
  const { url, concurrency = 4, onProgress, onWarning } = options;
  assertCount('llmConcurrency', concurrency, 1);
  const ask = await createClient(options);
  const cache = await openCache(options);
  const failure = new AbortController();
  const stop = options.signal ? AbortSignal.any([options.signal, failure.signal]) : failure.signal;
  const answers = new Int8Array(count);
  let [next, done, refused, serverFaults] = [0, 0, 0, 0];
  let [lastFault, unclear] = ['', ''];
  let usualTokens = SHORT_REPLY;

  const askWithRoom = async (prompt: string, tokens: number): Promise<Outcome> => {
    // The library never removes its listener from a signal, so each request has its own.
    const outcome = await ask(prompt, tokens, AbortSignal.any([stop]));
    if ('fault' in outcome || !outcome.isCutOff || parse(outcome.reply) !== 0) return outcome;
    if (tokens === LONG_REPLY) return { fault: 'the reply was cut off before its answer', isOfServer: true };
    // A model that spent its tokens without a word reasons first, and will do so again.
    if (outcome.reply === '') usualTokens = LONG_REPLY;
    return askWithRoom(prompt, LONG_REPLY);
  };
  const replyTo = async (prompt: string): Promise<string | undefined> => {
    const promptHash = hash(prompt);
    // The first release also kept replies that were cut off in the midst of reasoning. Those are asked again.
    const known = withoutReasoning(cache.get(promptHash) ?? '');
    if (known) return known;
    const outcome = await askWithRoom(prompt, usualTokens);
    serverFaults = 'fault' in outcome && outcome.isOfServer ? serverFaults + 1 : 0;
    if ('reply' in outcome) {
      if (!outcome.isCutOff) cache.set(promptHash, outcome.reply);
      return outcome.reply;
    }
    lastFault = outcome.fault;
    if (++refused === count || serverFaults >= MOST_SERVER_FAULTS) {
      throw new InputError(`${url} keeps failing (${lastFault}). Mend that, and try again.`);
    }
  };
  const work = async (): Promise<void> => {
    while (next < count && !stop.aborted) {
      const index = next++;
      const reply = await replyTo(promptAt(index));
      answers[index] = reply === undefined ? 0 : parse(reply);
      if (reply !== undefined && answers[index] === 0) unclear = reply;
      onProgress?.({ stage, done: ++done, total: count });
    }
  };
  await Promise.all(
    Array.from({ length: Math.min(concurrency, count) }, () => work().catch((error) => failure.abort(error))),
  );
  stop.throwIfAborted();

  const unanswered = answers.filter((answer) => answer === 0).length;
  const causes = [
    ...(refused > 0 ? [`${refused} were refused (${lastFault})`] : []),
    ...(unanswered > refused
      ? [`${unanswered - refused} got an unclear reply, such as ${JSON.stringify(unclear)}`]
      : []),
  ];
  if (unanswered > 0)
    onWarning?.(`The language model left ${unanswered} of ${count} questions unanswered: ${causes.join('; ')}.`);
  return answers;
}
