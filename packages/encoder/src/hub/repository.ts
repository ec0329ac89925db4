import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, type JobOptions } from '@beliefspace/core';
import { CONFIG_FILE, ENCODING_FILE, MODULES_FILE, type ModelFiles } from '../model/files.js';
import { download } from './download.js';
import { hubCache, hubEndpoint, isOffline } from './environment.js';
import { type HubError, request, withRetries } from './request.js';

const COMMIT = /^[0-9a-f]{40}$/;

async function record(path: string, content: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

function refusal(source: string, { status, headers, message }: HubError): InputError | undefined {
  if (status !== 401 && status !== 403 && status !== 404) return undefined;
  if (headers['x-error-code'] === 'RevisionNotFound') {
    return new InputError(
      `Hugging Face has no revision ${source}. After the @, name a branch, a tag or a whole commit.`,
    );
  }
  if (headers['x-error-code'] === 'GatedRepo') {
    return new InputError(`${source} is gated. Accept its terms on its Hugging Face page, and set HF_TOKEN.`);
  }
  return new InputError(
    `There is no folder ${source}, and Hugging Face serves no such model (${message}). ` +
      'Check the spelling; for a private model, set HF_TOKEN to a valid token.',
  );
}

/**
 * A hub repository at one commit, in the cache layout of huggingface_hub. Each file is fetched when it is first asked
 * for. A branch stays at the commit that the cache has for it, so that a model neither changes nor needs the network.
 */
export async function openRepository(id: string, revision: string, job: JobOptions): Promise<ModelFiles> {
  const source = revision === 'main' ? id : `${id}@${revision}`;
  const root = join(hubCache(), `models--${id.replace('/', '--')}`);
  const urlOf = (at: string, name: string): URL =>
    new URL(`${hubEndpoint()}/${id}/resolve/${encodeURIComponent(at)}/${name.replace(/[^/]+/g, encodeURIComponent)}`);
  const unavailable = (cause: string): InputError =>
    new InputError(
      `The model ${source} is not in the cache and cannot be downloaded (${cause}). ` +
        'Connect to the network once, or give a folder that holds the model.',
    );
  /** Throws all that going offline cannot get around, and gives the cause of the rest. */
  const outageOf = (error: unknown): string => {
    job.signal?.throwIfAborted();
    const { message, code, syscall = '' } = error as NodeJS.ErrnoException;
    if (/^(mkdir|open|stat|fsync|rename)$/.test(syscall) || /^(ENOSPC|EDQUOT|EFBIG)$/.test(code ?? '')) {
      throw new InputError(
        `${source} cannot be stored in ${root} (${code}). Make room, or set HF_HOME to another folder.`,
      );
    }
    const refused = refusal(source, error as HubError);
    if (refused) throw refused;
    return message || String(code);
  };
  let outage = isOffline() ? 'HF_HUB_OFFLINE is set' : undefined;

  const ref = join(root, 'refs', revision);
  const askForCommit = async (): Promise<string> => {
    if (outage) throw unavailable(outage);
    try {
      const head = { method: 'HEAD', signal: job.signal } as const;
      const ask = () =>
        request(urlOf(revision, CONFIG_FILE), head, async ({ headers }) => headers['x-repo-commit'] ?? '');
      const named = await withRetries(ask, job);
      // A mirror that only serves files names no commit.
      const found = COMMIT.test(named) ? named : revision;
      await record(ref, found);
      return found;
    } catch (error) {
      throw unavailable(outageOf(error));
    }
  };
  const commit = COMMIT.test(revision)
    ? revision
    : (await readFile(ref, 'utf8').catch(() => '')).trim() || (await askForCommit());
  const folder = join(root, 'snapshots', commit);

  return {
    source,
    folder,
    revision: COMMIT.test(commit) ? commit : undefined,
    async find(name) {
      const [target, absent] = [join(folder, name), join(root, '.no_exist', commit, name)];
      if (existsSync(target)) return target;
      if (existsSync(absent)) return undefined;
      try {
        const partial = join(root, 'blobs', `${encodeURIComponent(`${commit}/${name}`)}.incomplete`);
        if (!outage) {
          await download(urlOf(commit, name), { partial, target }, { ...job, stage: `Downloading ${id}` });
          return target;
        }
      } catch (error) {
        if ((error as HubError).status === 404 && name !== CONFIG_FILE) {
          // A cache that is only mounted for reading asks again next time.
          await record(absent, '').catch(() => {});
          return undefined;
        }
        // Weights come last and none are fetched from here on, so only a model that Python left in the cache loads.
        outage = outageOf(error);
      }
      if (name === MODULES_FILE || name === ENCODING_FILE) {
        job.onWarning?.(`The cache has no ${name} for ${source}, and the hub cannot be asked for it (${outage}).`);
      }
      return undefined;
    },
    missing: (name, remedy) => (outage ? unavailable(outage) : new InputError(`${source} has no ${name}. ${remedy}`)),
  };
}
