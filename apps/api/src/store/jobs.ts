import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import type { AllowedModel } from '../models.js';
import type { Job, JobRequest } from '../schemas/jobs.js';
import { newestFirst } from './datasets.js';
import { type DataFolder, FORMAT_VERSION, listFiles, publish, readRecord } from './folder.js';

// A job is a folder with `job.json`. It ends when a folder `outcome` is renamed into it, which can happen only once:
// that settles every race between a result, a second attempt's result and a cancellation.

export interface StoredJob {
  formatVersion: number;
  id: string;
  created: string;
  request: JobRequest;
  model?: AllowedModel;
}

export type Outcome = Pick<Job, 'state' | 'finished' | 'warnings' | 'error' | 'files'>;
export type Activity = Pick<Job, 'progress' | 'warnings'>;

export const RESULT = 'result.json';
export const FILES = 'files';

export const outcomePath = (folder: DataFolder, id: string, ...names: string[]): string =>
  folder.path('jobs', id, 'outcome', ...names);

/** Checkpoints and finished parts. Their formats may change, so another release starts the job afresh. */
export const workPath = (folder: DataFolder, id: string): string => folder.path('.work', id, manifest.version);

export const activityPath = (work: string): string => join(work, 'activity.json');

export const findJob = (folder: DataFolder, id: string): StoredJob | undefined =>
  readRecord(folder.path('jobs', id, 'job.json'));

export const findOutcome = (folder: DataFolder, id: string): Outcome | undefined =>
  readRecord(outcomePath(folder, id, 'outcome.json'));

export const isUnfinished = (folder: DataFolder, id: string): boolean =>
  !existsSync(outcomePath(folder, id)) && existsSync(folder.path('jobs', id, 'job.json'));

export function listJobs(folder: DataFolder, ids = folder.list('jobs')): StoredJob[] {
  return ids.flatMap((id) => findJob(folder, id) ?? []).sort(newestFirst);
}

/** Oldest first. */
export function unfinishedJobs(folder: DataFolder): StoredJob[] {
  const ids = folder.list('jobs').filter((id) => isUnfinished(folder, id));
  return listJobs(folder, ids).reverse();
}

export function addJob(folder: DataFolder, request: JobRequest, model?: AllowedModel): Promise<StoredJob> {
  const job = { formatVersion: FORMAT_VERSION, id: randomUUID(), created: new Date().toISOString(), request, model };
  return folder.withDraft(async (draft) => {
    await writeFile(join(draft, 'job.json'), JSON.stringify(job));
    await publish(draft, folder.path('jobs', job.id));
    return job;
  });
}

/** Ends a job with what `draft` holds, or with nothing. False if it had ended already, or was deleted. */
export async function endJob(
  folder: DataFolder,
  id: string,
  end: Pick<Outcome, 'state' | 'error'>,
  draft?: string,
): Promise<boolean> {
  if (!draft) return folder.withDraft((empty) => endJob(folder, id, end, empty));
  try {
    const warnings = readRecord<Activity>(activityPath(workPath(folder, id)))?.warnings ?? [];
    const files = await listFiles(join(draft, FILES));
    const outcome: Outcome = { ...end, finished: new Date().toISOString(), warnings, files };
    await writeFile(join(draft, 'outcome.json'), JSON.stringify(outcome));
    await publish(draft, outcomePath(folder, id));
  } catch (error) {
    if (isUnfinished(folder, id)) throw error;
    return false;
  }
  await folder.remove('.work', id);
  return true;
}
