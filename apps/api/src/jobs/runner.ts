import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '@beliefspace/core';
import type { Logger } from '../log.js';
import { problemOf } from '../problem.js';
import { scrubError } from '../scrub.js';
import type { DataFolder } from '../store/folder.js';
import { inputPaths } from '../store/inputs.js';
import { endJob, findJob, isUnfinished, type StoredJob, workPath } from '../store/jobs.js';
import { Crash, Subprocess } from '../subprocess.js';

/** A whole job, or one of its folds or blocks. */
export interface Task {
  job: string;
  part?: number;
}

export interface RunnerOptions {
  folder: DataFolder;
  log: Logger;
  threads?: number;
  /** Queues parts for any worker. Without it, a job runs its own. */
  queueParts?: (tasks: Task[]) => void;
}

const MOST_CRASHES = 3;
const WATCH_MS = 200;
/** The time that a stopped job gets to write its checkpoint. */
const GRACE_MS = 5000;

/** Runs tasks, in one subprocess per job, and publishes their outcomes. */
export class Runner {
  stopping = false;
  /** A process outlives a task, so that the job's next part finds the data and the model loaded. */
  private readonly processes = new Map<string, Subprocess>();
  private readonly running = new Set<Promise<void>>();
  private readonly watch = setInterval(() => this.dropEnded(), WATCH_MS);

  constructor(private readonly options: RunnerOptions) {}

  /** Never rejects: a task's failure is its job's outcome. */
  run(task: Task): Promise<void> {
    const done = this.runToEnd(task)
      .catch((error) => this.options.log.error({ ...task, error }, 'job could not be stored'))
      .finally(() => this.running.delete(done));
    this.running.add(done);
    return done;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    clearInterval(this.watch);
    for (const child of this.processes.values()) child.call('stopJob', null).catch(() => {});
    await Promise.race([Promise.all(this.running), sleep(GRACE_MS, null, { ref: false })]);
    await Promise.all([...this.processes.values()].map((child) => child.kill()));
    await Promise.all(this.running);
  }

  private async runToEnd(task: Task): Promise<void> {
    const { folder, log } = this.options;
    const isWanted = (): boolean => !this.stopping && isUnfinished(folder, task.job);
    const job = findJob(folder, task.job);
    for (let crashes = 1; job && isWanted(); crashes++) {
      try {
        return await this.attempt(job, task.part);
      } catch (error) {
        if (!isWanted()) return;
        const crashed = error instanceof Crash;
        const cause = crashed
          ? new InputError(`The job's process died ${crashes} times. It may need more memory than there is.`)
          : scrubError(error, folder.root, job.model);
        const problem = problemOf(cause).toJSON();
        if (crashed || problem.status === 500) log.error({ ...task, error }, 'job broke');
        if (crashed && crashes < MOST_CRASHES) continue;
        if (await endJob(folder, job.id, { state: 'failed', error: problem })) log.warn(task, 'job failed');
      }
    }
  }

  private async attempt(job: StoredJob, part?: number): Promise<void> {
    const { folder, log, threads, queueParts } = this.options;
    const work = workPath(folder, job.id);
    const [paths, draft] = [inputPaths(folder, job.request), join(work, randomUUID())];
    const attempt = { job, paths, root: folder.root, work, draft, threads, spread: queueParts !== undefined };
    let child = this.processes.get(job.id);
    if (!child?.alive) {
      child = new Subprocess((parts) => queueParts?.(parts.map((part) => ({ job: job.id, part }))));
      this.processes.set(job.id, child);
    }
    log.info({ job: job.id, kind: job.request.kind, part }, part === undefined ? 'job started' : 'part started');
    if (part !== undefined) return child.call('runPart', { attempt, part });
    await child.call('runJob', attempt);
    if (await endJob(folder, job.id, { state: 'succeeded' }, draft)) log.info({ job: job.id }, 'job succeeded');
  }

  /** Any server may have cancelled or deleted a job, and says so through the data folder. */
  private dropEnded(): void {
    const { folder, log } = this.options;
    for (const [job, child] of this.processes) {
      if (isUnfinished(folder, job)) continue;
      this.processes.delete(job);
      child
        .kill()
        .then(() => folder.remove('.work', job))
        .catch((error) => log.error({ job, error }, 'work could not be removed'));
    }
  }
}
