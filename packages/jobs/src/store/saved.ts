import { statSync } from 'node:fs';
import { join } from 'node:path';
import { notFound } from '../refusal.js';
import type { DataFolder } from './folder.js';
import { FILES, outcomePath } from './jobs.js';
import { updatesOf } from './updates.js';

const MARKERS = { space: 'space.json', network: 'result.json' };
export type SavedKind = keyof typeof MARKERS;

/** A space or a network on disk. `stamp` changes when it is updated or replaced. */
export interface Saved {
  id: string;
  dir: string;
  stamp: string;
}

/** Its latest update, the result of the job with this id, or else the operator's folder of this name. */
function findSaved(folder: DataFolder, kind: SavedKind, id: string): Saved | undefined {
  const jobs = [id, ...updatesOf(folder, id)].reverse();
  for (const dir of [...jobs.map((job) => outcomePath(folder, job, FILES)), folder.path(`${kind}s`, id)]) {
    if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) continue;
    const marker = statSync(join(dir, MARKERS[kind]), { throwIfNoEntry: false });
    if (marker) return { id, dir, stamp: `${dir} ${marker.ino} ${marker.mtimeMs}` };
  }
}

export function getSaved(folder: DataFolder, kind: SavedKind, id: string): Saved {
  const saved = findSaved(folder, kind, id);
  if (!saved) throw notFound(kind);
  return saved;
}

export function listSaved(folder: DataFolder, kind: SavedKind): string[] {
  return [...folder.list(`${kind}s`), ...folder.list('jobs')].filter((id) => findSaved(folder, kind, id));
}
