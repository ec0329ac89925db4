import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { inputsOf } from '../requests.js';
import type { DataFolder } from './folder.js';
import { isUnfinished, listJobs, type StoredJob } from './jobs.js';

/** An upload may take an hour, and may be another server's. */
const DRAFT_LIFE_MS = 2 * 3_600_000;

/** The jobs that drew on a data set or a job, directly or not, each before its own source. */
function derivedFrom(id: string, jobs: StoredJob[]): string[] {
  // Some file systems find an id in any letter case.
  const next = jobs.filter(({ request }) => inputsOf(request).some((input) => input.id.toLowerCase() === id));
  return next.flatMap((job) => [...derivedFrom(job.id, jobs), job.id]);
}

export async function removeWithDerived(
  folder: DataFolder,
  area: 'datasets' | 'jobs',
  id: string,
  onRemoved: (id: string) => void,
): Promise<void> {
  const remove = async (from: typeof area, ids: string[]): Promise<void> => {
    for (const own of ids) {
      await folder.remove(from, own);
      onRemoved(own);
      await folder.remove('.work', own);
    }
  };
  // The source goes last, so that a removal that was cut short can be repeated.
  await remove('jobs', derivedFrom(id, listJobs(folder)));
  await remove(area, [id]);
  // For a job that was accepted meanwhile.
  await remove('jobs', derivedFrom(id, listJobs(folder)));
}

/** Removes what killed processes left behind. */
export async function sweep(folder: DataFolder): Promise<void> {
  for (const id of folder.list('.work')) if (!isUnfinished(folder, id)) await folder.remove('.work', id);
  for (const name of folder.list('.drafts')) {
    const draft = statSync(folder.path('.drafts', name), { throwIfNoEntry: false });
    if (draft && Date.now() - draft.mtimeMs > DRAFT_LIFE_MS) await folder.remove('.drafts', name);
  }
  for (const name of folder.list('.trash')) await rm(folder.path('.trash', name), { recursive: true, force: true });
}
