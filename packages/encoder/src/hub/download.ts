import { createHash } from 'node:crypto';
import {
  closeSync,
  constants,
  createReadStream,
  existsSync,
  fsync,
  mkdirSync,
  openSync,
  statSync,
  writeSync,
} from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import type { JobOptions } from '@beliefspace/core';
import { HubError, type Reply, request, withRetries } from './request.js';

/** Smaller files arrive too soon for progress to be worth showing. */
const LARGE_BYTES = 1e7;

async function sha256(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 22 })) hash.update(chunk);
  return hash.digest('hex');
}

/**
 * Fills `partial`, from wherever an earlier try or run stopped, and renames it to `target` when it is whole. Two
 * processes need no lock: a commit's file never changes, so both write the same bytes to the same places.
 */
export async function download(
  url: URL,
  { partial, target }: { partial: string; target: string },
  job: JobOptions & { stage: string },
): Promise<void> {
  const size = (): number => statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  const save = async ({ status, headers, body }: Reply, start: number): Promise<string | undefined> => {
    // A server may ignore the range and send the whole file.
    let done = status === 206 ? start : 0;
    const total = done + Number(headers['content-length']);
    // A cut connection discards what has not been read yet, so nothing here waits between chunks.
    mkdirSync(dirname(partial), { recursive: true });
    const file = openSync(partial, constants.O_WRONLY | constants.O_CREAT);
    try {
      for await (const chunk of body as AsyncIterable<Buffer>) {
        for (const [first, end] = [done, done + chunk.length]; done < end; ) {
          done += writeSync(file, chunk, done - first, end - done, done);
        }
        if (total > LARGE_BYTES) job.onProgress?.({ stage: job.stage, done, total });
      }
      await promisify(fsync)(file);
    } finally {
      closeSync(file);
    }
    return /\b[0-9a-f]{64}\b/.exec(headers['x-linked-etag'] ?? '')?.[0];
  };
  const attempt = (): Promise<string | undefined> => {
    // Asking for the last byte again keeps the range valid if the file is already whole.
    const start = Math.max(0, size() - 1);
    const headers = start > 0 ? { range: `bytes=${start}-` } : {};
    return request(url, { method: 'GET', headers, signal: job.signal }, (reply) => save(reply, start));
  };

  const checksum = await withRetries(attempt, job, size);
  try {
    if (existsSync(target)) return;
    if (checksum && checksum !== (await sha256(partial))) throw new HubError('it arrived damaged');
    await mkdir(dirname(target), { recursive: true });
    await rename(partial, target);
  } catch (error) {
    if (!existsSync(target)) throw error;
  } finally {
    await rm(partial, { force: true });
  }
}
