import { existsSync } from 'node:fs';
import { access, chmod, constants, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError, option } from '@beliefspace/core';
import { clearAbandoned, entriesOf, withDraft } from './drafts.js';
import { explainFileError } from './file-errors.js';

export interface FolderOptions {
  /** Allows an earlier output to be replaced. Default: false. */
  overwrite?: boolean;
  /** A file that every output of this kind holds. A folder without it is never replaced. */
  marker: string;
  /** Entries that only some runs write, and that must not outlive their run. Other entries are the user's and stay. */
  outputs?: readonly string[];
}

const locate = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));

/** A draft takes the permissions of what it replaces, so that a private folder of votes stays private. */
const modeOf = async (target: string): Promise<number | undefined> => (await stat(target).catch(() => undefined))?.mode;

/** Writes the whole file or nothing, and creates its folder. */
export async function writeFileAtomic(path: string, data: string | Uint8Array | Iterable<string>): Promise<void> {
  const target = await locate(path);
  try {
    await mkdir(dirname(target), { recursive: true });
    await clearAbandoned(dirname(target));
    await withDraft(target, async (draft) => {
      await writeFile(draft, data, { flush: true, mode: await modeOf(target) });
      await rename(draft, target);
    });
  } catch (error) {
    throw explainFileError(error, 'write', path);
  }
}

/** Throws the `InputError` that `writeFolderAtomic` would. Call it before long work. */
export async function assertFolderWritable(dir: string, { overwrite, marker }: FolderOptions): Promise<void> {
  const target = await locate(dir);
  await clearAbandoned(dirname(target));
  try {
    const entries = await entriesOf(target);
    if (entries.length > 0 && !entries.includes(marker)) {
      throw new InputError(`${dir} holds other files and no ${marker}. Name a new or empty folder.`);
    }
    if (entries.length > 0 && !overwrite) {
      throw new InputError(
        `${dir} holds an earlier result. Name another folder, or replace it with `,
        option('overwrite'),
        '.',
      );
    }
    await mkdir(dirname(target), { recursive: true });
    await access(dirname(target), constants.W_OK);
    const [own, parent] = await Promise.all([stat(target).catch(() => undefined), stat(dirname(target))]);
    if ((own && own.dev !== parent.dev) || (process.cwd() + sep).startsWith(target + sep)) {
      throw new InputError(`${dir} is the working folder or a mount point. Name a folder inside it.`);
    }
  } catch (error) {
    throw explainFileError(error, 'write', dir);
  }
}

/** Lets `write` fill a draft folder, which then takes the place of `dir`. If `write` throws, `dir` stays as it was. */
export async function writeFolderAtomic<T>(
  dir: string,
  options: FolderOptions,
  write: (draft: string) => Promise<T>,
): Promise<T> {
  await assertFolderWritable(dir, options);
  const target = await locate(dir);
  return withDraft(target, async (draft, earlier) => {
    await mkdir(draft);
    const mode = await modeOf(target);
    if (mode) await chmod(draft, mode);
    const result = await write(draft);
    await assertFolderWritable(dir, options);
    if (existsSync(target)) await rename(target, earlier);
    await rename(draft, target);
    for (const name of options.outputs ?? []) await rm(join(earlier, name), { recursive: true, force: true });
    return result;
  }).catch((error) => Promise.reject(explainFileError(error, 'write', dir)));
}
