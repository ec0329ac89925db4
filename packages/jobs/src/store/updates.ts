import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { DataFolder } from './folder.js';

// The jobs that update a space run in the order of a list that all servers append to. Each builds on the last that
// succeeded, so that none loses another's votes.

/** The ids of a space's updates, oldest first. Some may have failed or be deleted. */
export function updatesOf(folder: DataFolder, space: string): string[] {
  const path = folder.path('updates', space);
  return existsSync(path) ? [...new Set(readFileSync(path, 'utf8').split('\n').filter(Boolean))] : [];
}

/** The updates before this one, which is added to the list if it is not there. */
export function updatesBefore(folder: DataFolder, space: string, job: string): string[] {
  if (!updatesOf(folder, space).includes(job))
    appendFileSync(folder.path('updates', space), `\n${job}`, { flush: true });
  const updates = updatesOf(folder, space);
  return updates.slice(0, updates.indexOf(job));
}
