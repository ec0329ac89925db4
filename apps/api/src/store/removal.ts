import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { DataFolder } from './folder.js';
import { inputsOf } from './inputs.js';
import { isUnfinished, listJobs, type StoredJob } from './jobs.js';

/** An upload may take an hour, and may be another server's. */
const DRAFT_LIFE_MS = 2 * 3_600_000;

async function removeDerived(folder: DataFolder, id: string, jobs: StoredJob[] = listJobs(folder)): Promise<void> {
  for (const job of jobs) {
    // Some file systems find an id in any letter case.
    if (!inputsOf(job.request).some(([, input]) => input.toLowerCase() === id)) continue;
    await removeDerived(folder, job.id, jobs);
    await folder.remove('jobs', job.id);
    await folder.remove('.work', job.id);
  }
}

/** Removes a data set or a job, and every job that drew on it. Those jobs stop if they are running. */
export async function removeWithDerived(folder: DataFolder, area: 'datasets' | 'jobs', id: string): Promise<void> {
  // The source goes last, so that a removal that was cut short can be repeated.
  await removeDerived(folder, id);
  await folder.remove(area, id);
  await folder.remove('.work', id);
  // For a job that was accepted meanwhile.
  await removeDerived(folder, id);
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
