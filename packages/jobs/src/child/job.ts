import { renameSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import type { JobOptions } from '@beliefspace/core';
import { scrub } from '../scrub.js';
import { type Activity, activityPath, FILES, RESULT } from '../store/jobs.js';
import type { Attempt } from './attempt.js';
import { savePart } from './parts.js';
import { computePart, runWorkflow } from './workflows.js';

const PROGRESS_INTERVAL_MS = 200;
const MOST_WARNINGS = 100;
const LOWEST_PRIORITY = 19;

const stop = new AbortController();
const [parent, parentPriority] = [process.ppid, getPriority()];

/** Requests go before jobs. Threads that start later inherit the priority. */
const giveWay = (): void => setPriority(Math.min(parentPriority + 10, LOWEST_PRIORITY));

/** Writes at once, since a workflow may compute for long without yielding. */
function reporter({ work, draft, root, job }: Attempt): JobOptions {
  const activity: Activity = { warnings: [] };
  let savedAt = 0;
  const save = (): void => {
    if (process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
    writeFileSync(`${draft}.activity`, JSON.stringify(activity));
    renameSync(`${draft}.activity`, activityPath(work));
    savedAt = Date.now();
  };
  save();
  return {
    onProgress: (progress) => {
      const isNewStage = progress.stage !== activity.progress?.stage;
      activity.progress = progress;
      if (isNewStage || Date.now() - savedAt > PROGRESS_INTERVAL_MS) save();
    },
    onWarning: (message, parts = [message]) => {
      if (activity.warnings.length < MOST_WARNINGS) activity.warnings.push(scrub(parts, root, job.model));
      save();
    },
  };
}

export async function runJob(attempt: Attempt): Promise<void> {
  giveWay();
  await mkdir(attempt.draft, { recursive: true });
  const result = await runWorkflow(attempt, join(attempt.draft, FILES), { ...reporter(attempt), signal: stop.signal });
  await writeFile(join(attempt.draft, RESULT), JSON.stringify(result));
}

export async function runPart({ attempt, part }: { attempt: Attempt; part: number }): Promise<void> {
  giveWay();
  await savePart(attempt, part, () => computePart(attempt, part, stop.signal));
}

/** Training writes a checkpoint when it is stopped. */
export const stopJob = (_: null): void => stop.abort();
