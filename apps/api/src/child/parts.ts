import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { JobOptions } from '@beliefspace/core';
import { writeFileAtomic } from '@beliefspace/data';
import type { Attempt } from './job.js';
import type { Reply } from './main.js';

// A part is a fold of an evaluation or a block of resamples. Its result depends on the job alone, so it does no harm
// if two workers compute it, and a later attempt can use what an earlier one saved.

const POLL_MS = 25;
/** Redis may have lost the parts. */
const ASK_AGAIN_MS = 5000;

type Part = number | 'plan';

const pathOf = ({ work }: Attempt, part: Part): string => join(work, `part-${part}`);

export async function savePart(attempt: Attempt, part: Part, compute: () => unknown): Promise<void> {
  const path = pathOf(attempt, part);
  if (!existsSync(path)) await writeFileAtomic(path, serialize(await compute()));
}

export async function loadPart<T>(attempt: Attempt, part: Part): Promise<T> {
  return deserialize(await readFile(pathOf(attempt, part)));
}

const upTo = (total: number): number[] => [...Array(total).keys()];

/** Has the parent queue the parts that are not there yet. */
export function askForParts(attempt: Attempt, total: number): void {
  process.send?.({ parts: upTo(total).filter((part) => !existsSync(pathOf(attempt, part))) } satisfies Reply);
}

/** Waits for the workers to save all parts, and gives them in order. */
export async function gatherParts<T>(attempt: Attempt, total: number, stage: string, job: JobOptions): Promise<T[]> {
  for (let askedAt = 0; ; await setTimeout(POLL_MS, null, { signal: job.signal })) {
    const done = upTo(total).filter((part) => existsSync(pathOf(attempt, part))).length;
    job.onProgress?.({ stage, done, total });
    if (done === total) return Promise.all(upTo(total).map((part) => loadPart<T>(attempt, part)));
    if (Date.now() - askedAt < ASK_AGAIN_MS) continue;
    askForParts(attempt, total);
    askedAt = Date.now();
  }
}

/** Computes the missing parts here, and gives all in order. */
export async function partsInTurn<T>(
  attempt: Attempt,
  total: number,
  compute: (part: number) => Promise<T>,
): Promise<T[]> {
  for (const part of upTo(total)) await savePart(attempt, part, () => compute(part));
  return Promise.all(upTo(total).map((part) => loadPart<T>(attempt, part)));
}
