import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError, type JobOptions } from '@beliefspace/core';
import { parseConfig } from './config.js';
import { CONFIG_FILE, MODEL_FILES, missingFile, REQUIRED_FILES, readModelJson } from './files.js';

const MODEL_ID = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

function offline(id: string, cause: string): InputError {
  return new InputError(
    `The model ${id} is not in the cache and cannot be downloaded (${cause}). ` +
      'Connect to the network once, or give a folder that holds the model.',
  );
}

async function* withProgress(response: Response, stage: string, job: JobOptions): AsyncIterable<Uint8Array> {
  const total = Number(response.headers.get('content-length'));
  let done = 0;
  for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
    done += chunk.length;
    if (total > 1e7) job.onProgress?.({ stage, done, total });
    yield chunk;
  }
}

async function download(id: string, folder: string, job: JobOptions): Promise<void> {
  const { HF_ENDPOINT: endpoint = 'https://huggingface.co', HF_TOKEN: token } = process.env;
  const headers: HeadersInit = token ? { authorization: `Bearer ${token}` } : {};
  for (const name of MODEL_FILES) {
    const response = await fetch(`${endpoint}/${id}/resolve/main/${name}`, { headers, signal: job.signal });
    if (response.ok) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), withProgress(response, `Downloading ${id}`, job));
      // Refuse another architecture before its weights are fetched.
      if (name === CONFIG_FILE) parseConfig((await readModelJson(folder, name)) ?? {}, id);
      continue;
    }
    await response.body?.cancel();
    if (name === CONFIG_FILE && [401, 403, 404].includes(response.status)) {
      throw new InputError(
        `There is no folder ${id}, and Hugging Face serves no such model (HTTP ${response.status}). ` +
          'Check the spelling; for a private model, set HF_TOKEN.',
      );
    }
    if (response.status !== 404) throw offline(id, `HTTP ${response.status} for ${name}`);
    if (REQUIRED_FILES.includes(name)) throw missingFile(id, name);
  }
}

/** The folder of a model given by path or by Hugging Face id. An id is downloaded once, whole or not at all. */
export async function modelFolder(source: string, job: JobOptions): Promise<string> {
  if (existsSync(source)) return source;
  if (!MODEL_ID.test(source)) throw new InputError(`There is no folder ${source}. Give a model's folder or its id.`);
  const cache = join(process.env.HF_HOME ?? join(homedir(), '.cache', 'huggingface'), 'beliefspace');
  const folder = join(cache, source.replace('/', '--'));
  if (existsSync(folder)) return folder;
  if (process.env.HF_HUB_OFFLINE === '1') throw offline(source, 'HF_HUB_OFFLINE is set');
  await mkdir(cache, { recursive: true });
  const partial = await mkdtemp(join(cache, '.download-'));
  try {
    await download(source, partial, job);
    await rename(partial, folder);
  } catch (error) {
    // Another process may have finished the same download first.
    if (existsSync(folder)) return folder;
    // fetch reports a failed connection as a TypeError.
    const { name, message, cause } = error as Error;
    throw name === 'TypeError' ? offline(source, (cause as Error | undefined)?.message || message) : error;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  return folder;
}
