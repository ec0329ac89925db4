import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, option } from '@beliefspace/core';
import type { LanguageModel } from './options.js';

const FORMAT_VERSION = 1;

export const hash = (text: string): string => createHash('sha256').update(text).digest('base64url');

/** Replies by the hash of their prompt. The prompts, which hold people's votes, are not stored. */
export interface ReplyCache {
  get(promptHash: string): string | undefined;
  set(promptHash: string, reply: string): void;
}

function parseLine(line: string): [string, string][] {
  try {
    const { formatVersion, prompt, reply } = JSON.parse(line);
    return formatVersion === FORMAT_VERSION && typeof reply === 'string' ? [[prompt, reply]] : [];
  } catch {
    // A run that was killed may have left half a line. That question is asked again.
    return [];
  }
}

/** One file of JSON lines for each endpoint and model. */
export async function openCache({ cache, url, model }: LanguageModel): Promise<ReplyCache> {
  if (cache === undefined) return new Map<string, string>();
  const file = join(cache, `replies-${hash(JSON.stringify([url, model])).slice(0, 16)}.jsonl`);
  const append = (line: string): void => {
    try {
      mkdirSync(cache, { recursive: true });
      appendFileSync(file, `${line}\n`, { mode: 0o600 });
    } catch (error) {
      throw new InputError(
        `Cannot keep replies in ${cache} (${(error as Error).message}). Name another folder with `,
        option('llmCache'),
        '.',
      );
    }
  };
  append('');
  const replies = new Map((await readFile(file, 'utf8')).split('\n').flatMap(parseLine));
  return {
    get: (prompt) => replies.get(prompt),
    set(prompt, reply) {
      replies.set(prompt, reply);
      append(JSON.stringify({ formatVersion: FORMAT_VERSION, prompt, reply }));
    },
  };
}
