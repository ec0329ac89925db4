import { signedLink } from '../http/access.js';
import type { Api } from '../http/api.js';
import { notFound } from '../problem.js';
import type { Job } from '../schemas/jobs.js';
import { readRecord } from '../store/folder.js';
import { type Activity, activityPath, findJob, findOutcome, type StoredJob, workPath } from '../store/jobs.js';

const REPORT = 'report.html';

/** A job as clients see it. */
export function viewOf({ folder, settings }: Api, { id, request, created }: StoredJob): Job {
  // In this order, because the activity is removed once there is an outcome.
  const activity = readRecord<Activity>(activityPath(workPath(folder, id)));
  const outcome = findOutcome(folder, id);
  if (!outcome)
    return { id, request, created, state: activity ? 'running' : 'queued', warnings: [], files: [], ...activity };
  const report = outcome.files.includes(REPORT) ? signedLink(`/jobs/${id}/files/${REPORT}`, settings.token) : undefined;
  return { id, request, created, ...outcome, report };
}

export function getJob(api: Api, id: string): Job {
  const stored = findJob(api.folder, id);
  if (!stored) throw notFound('job');
  return viewOf(api, stored);
}
