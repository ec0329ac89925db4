import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError, option } from '@beliefspace/core';
import { explainDamage } from '@beliefspace/data';

export const FORMAT_VERSION = 2;

/** Of data sets and jobs, and of the spaces and networks that the operator adds. It cannot spell a path. */
export const ID = /^[A-Za-z0-9][\w.-]{0,63}$/;

const MARKER = 'beliefspace-data.json';
const AREAS = ['datasets', 'jobs', 'spaces', 'networks', 'updates', '.work', '.drafts', '.trash'] as const;
type Area = (typeof AREAS)[number];

/** Undefined if there is no such file. Records are small, so reading them at once beats a trip to the thread pool. */
export function readRecord<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** The paths of the files at any depth of a folder, relative to it and with forward slashes. */
export async function listFiles(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return paths.map((path) => path.slice(folder.length + 1).replaceAll('\\', '/')).sort();
}

async function flush(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}

/** Moves a finished folder into place, whole or not at all. It fails if the place is taken. */
export async function publish(draft: string, target: string): Promise<void> {
  for (const name of await listFiles(draft)) await flush(join(draft, name), 'r+');
  await rename(draft, target);
  // A name outlives a power cut only once its folder is flushed, which Windows does not allow.
  if (process.platform !== 'win32') for (const dir of [target, dirname(target)]) await flush(dir, 'r');
}

/** The data folder. It holds all state, so any number of servers and workers may share it. */
export class DataFolder {
  readonly root: string;
  /** Names this folder's queues, so that several can share one Redis. */
  readonly id: string;
  readonly isNew: boolean;

  constructor(dir: string) {
    this.root = resolve(dir);
    const marker = join(this.root, MARKER);
    try {
      mkdirSync(this.root, { recursive: true });
      this.isNew = !existsSync(marker);
      if (this.isNew) this.claim(marker);
      const { formatVersion, id } = JSON.parse(readFileSync(marker, 'utf8'));
      if (formatVersion !== 1 && formatVersion !== FORMAT_VERSION)
        throw new InputError(`${dir} has format version ${formatVersion}, from a later release. Update Beliefspace.`);
      this.id = id;
      for (const area of AREAS) mkdirSync(this.path(area), { recursive: true, mode: 0o700 });
      // Earlier records are read as they are. The new marker keeps earlier releases from misreading later ones.
      if (formatVersion === 1) this.replace(marker, { formatVersion: FORMAT_VERSION, id });
    } catch (error) {
      throw explainDamage(error, marker, "a data folder's marker");
    }
  }

  private claim(marker: string): void {
    // The server deletes things in its areas, so they must not be the user's own folders.
    const taken = AREAS.find((area) => area !== 'spaces' && area !== 'networks' && existsSync(this.path(area)));
    if (taken && !existsSync(marker))
      throw new InputError(
        `${this.root} is no data folder, and holds a "${taken}" of its own. Name another with `,
        option('data'),
        '.',
      );
    try {
      writeFileSync(marker, JSON.stringify({ formatVersion: FORMAT_VERSION, id: randomUUID() }), { flag: 'wx' });
    } catch (error) {
      // Another process that started with this one was first.
      if (!existsSync(marker)) throw error;
    }
  }

  path(area: Area, ...names: string[]): string {
    return join(this.root, area, ...names);
  }

  list(area: Area): string[] {
    return readdirSync(this.path(area)).filter((name) => ID.test(name));
  }

  /** Replaces a record in one step. */
  replace(path: string, record: object): void {
    const draft = this.path('.drafts', randomUUID());
    writeFileSync(draft, JSON.stringify(record), { flush: true });
    renameSync(draft, path);
  }

  /** Lends an empty folder, and removes it unless it was published. */
  async withDraft<T>(use: (draft: string) => Promise<T>): Promise<T> {
    const draft = this.path('.drafts', randomUUID());
    mkdirSync(draft);
    return use(draft).finally(() => rm(draft, { recursive: true, force: true }));
  }

  /** The entry vanishes in one step. If its removal is cut short, a sweep finishes it. */
  async remove(area: Area, name: string): Promise<void> {
    const doomed = this.path('.trash', randomUUID());
    await rename(this.path(area, name), doomed).catch((error) => error.code === 'ENOENT' || Promise.reject(error));
    await rm(doomed, { recursive: true, force: true, maxRetries: 3 });
  }
}
