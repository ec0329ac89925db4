import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { JobOptions } from '@beliefspace/core';
import { writeFileAtomic } from '@beliefspace/data';
import { UPKEEP_MS } from '../queue/queue.js';
import type { Attempt } from './attempt.js';

// A part is a fold of an evaluation or a block of resamples. Its result depends on the job alone, so it does no harm
// if two workers compute it, and a later attempt can use what an earlier one saved.

const parent = new EventEmitter();

/** The parent calls it when a part may have been saved. */
export const countParts = (_: null): void => void parent.emit('count');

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
  process.send?.({ notice: upTo(total).filter((part) => !existsSync(pathOf(attempt, part))) });
}

/** Waits for the workers to save all parts, and gives them in order. */
export async function gatherParts<T>(attempt: Attempt, total: number, stage: string, job: JobOptions): Promise<T[]> {
  for (let askedAt = 0; ; await once(parent, 'count', { signal: job.signal })) {
    const done = upTo(total).filter((part) => existsSync(pathOf(attempt, part))).length;
    job.onProgress?.({ stage, done, total });
    if (done === total) return Promise.all(upTo(total).map((part) => loadPart<T>(attempt, part)));
    // Redis may have lost them.
    if (Date.now() - askedAt < UPKEEP_MS) continue;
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
