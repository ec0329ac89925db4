import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type MessageParts, option, type Progress } from '@beliefspace/core';
import type { CastVote } from '@beliefspace/data';
import manifest from '../../package.json' with { type: 'json' };
import type { AllowedModel } from '../models.js';
import { notFound } from '../refusal.js';
import type { JobRequest } from '../requests.js';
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

export interface Activity {
  progress?: Progress;
  warnings: MessageParts[];
}

/** A job as it stands. */
export interface Job extends Activity, Pick<StoredJob, 'id' | 'created' | 'request'> {
  state: 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled';
  finished?: string;
  /** Why it failed, if the cause lies in its input. Any other cause is in the log. */
  error?: MessageParts;
  /** What it wrote: a report with its figures and tables, or a space. */
  files: string[];
}

type Outcome = Pick<Job, 'state' | 'finished' | 'warnings' | 'error' | 'files'>;

/** Format 1 has no version of its own. It holds messages as texts, and errors with their HTTP status. */
type StoredOutcome =
  | (Outcome & { formatVersion: number })
  | (Omit<Outcome, 'warnings' | 'error'> & { warnings: string[]; error?: { status: number; detail: string } });

export const RESULT = 'result.json';
export const FILES = 'files';
/** Those of an update that names no data set. They lie beside `job.json`, which keeps lists of jobs short. */
export const VOTES = 'votes.json';

export const outcomePath = (folder: DataFolder, id: string, ...names: string[]): string =>
  folder.path('jobs', id, 'outcome', ...names);

/** Checkpoints and finished parts. Their formats may change, so another release starts the job afresh. */
export const workPath = (folder: DataFolder, id: string): string =>
  folder.path('.work', id, `${FORMAT_VERSION}-${manifest.version}`);

export const activityPath = (work: string): string => join(work, 'activity.json');

export const findJob = (folder: DataFolder, id: string): StoredJob | undefined =>
  readRecord(folder.path('jobs', id, 'job.json'));

/** The path of one of a job's `files`, or else of its result as JSON. */
export const jobFile = (folder: DataFolder, id: string, name?: string): string =>
  name === undefined ? outcomePath(folder, id, RESULT) : outcomePath(folder, id, FILES, name);

/** Format 1 names options by their flags. */
const partsOf = (text: string): MessageParts =>
  text
    .split(/(?<=[ (])--([a-z][a-z-]*)/)
    .map((part, at) => (at % 2 ? option(part.replace(/-(.)/g, (_, letter) => letter.toUpperCase())) : part));

function findOutcome(folder: DataFolder, id: string): Outcome | undefined {
  const stored = readRecord<StoredOutcome>(outcomePath(folder, id, 'outcome.json'));
  if (!stored || 'formatVersion' in stored) return stored;
  const error = stored.error && stored.error.status !== 500 ? partsOf(stored.error.detail) : undefined;
  return { ...stored, warnings: stored.warnings.map(partsOf), error };
}

export function withState(folder: DataFolder, { id, request, created }: StoredJob): Job {
  // In this order, because the activity is removed once there is an outcome.
  const activity = readRecord<Activity>(activityPath(workPath(folder, id)));
  const outcome = findOutcome(folder, id);
  if (!outcome)
    return { id, request, created, state: activity ? 'running' : 'queued', warnings: [], files: [], ...activity };
  const { state, finished, warnings, error, files } = outcome;
  return { id, request, created, state, finished, warnings, error, files };
}

export function getJob(folder: DataFolder, id: string): Job {
  const stored = findJob(folder, id);
  if (!stored) throw notFound('job');
  return withState(folder, stored);
}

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

export function addJob(
  folder: DataFolder,
  request: JobRequest,
  model?: AllowedModel,
  votes?: readonly CastVote[],
): Promise<StoredJob> {
  const job = { formatVersion: FORMAT_VERSION, id: randomUUID(), created: new Date().toISOString(), request, model };
  return folder.withDraft(async (draft) => {
    await writeFile(join(draft, 'job.json'), JSON.stringify(job));
    if (votes) await writeFile(join(draft, VOTES), JSON.stringify(votes));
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
    const outcome = { formatVersion: FORMAT_VERSION, ...end, finished: new Date().toISOString(), warnings, files };
    await writeFile(join(draft, 'outcome.json'), JSON.stringify(outcome satisfies StoredOutcome));
    await publish(draft, outcomePath(folder, id));
  } catch (error) {
    if (isUnfinished(folder, id)) throw error;
    return false;
  }
  await folder.remove('.work', id);
  return true;
}
