import { statSync } from 'node:fs';
import { join } from 'node:path';
import { notFound } from '../refusal.js';
import type { DataFolder } from './folder.js';
import { FILES, outcomePath } from './jobs.js';

const MARKERS = { space: 'space.json', network: 'result.json' };
export type SavedKind = keyof typeof MARKERS;

/** A space or a network on disk. `stamp` changes when the operator replaces it. */
export interface Saved {
  dir: string;
  stamp: string;
}

/** The result of the job with this id, or else the folder of this name that the operator put in the data folder. */
function findSaved(folder: DataFolder, kind: SavedKind, id: string): Saved | undefined {
  for (const dir of [outcomePath(folder, id, FILES), folder.path(`${kind}s`, id)]) {
    if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) continue;
    const marker = statSync(join(dir, MARKERS[kind]), { throwIfNoEntry: false });
    if (marker) return { dir, stamp: `${marker.ino} ${marker.mtimeMs}` };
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
