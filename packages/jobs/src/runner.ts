import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isInputError, type MessageParts } from '@beliefspace/core';
import type { JobCalls } from './child/main.js';
import type { Logger } from './log.js';
import type { JobQueue } from './queue/queue.js';
import { Refusal } from './refusal.js';
import { scrub } from './scrub.js';
import type { DataFolder } from './store/folder.js';
import { inputPaths } from './store/inputs.js';
import { endJob, findJob, isUnfinished, type StoredJob, workPath } from './store/jobs.js';
import { Crash, Subprocess } from './subprocess.js';

/** A whole job, or one of its folds or blocks. */
export interface Task {
  job: string;
  part?: number;
}

export interface RunnerOptions {
  folder: DataFolder;
  log: Logger;
  threads?: number;
}

const MOST_CRASHES = 3;
/** The time that a stopped job gets to write its checkpoint. */
const GRACE_MS = 5000;

/** Both `src/` and the flat `dist/` lie one level below the package's root. */
const PROGRAM = new URL('../dist/child.js', import.meta.url);

/** What the user may read of an error. Any other's message may quote the data. */
function causeOf(error: unknown): MessageParts | undefined {
  if (isInputError(error)) return error.parts;
  if (error instanceof Refusal) return [error.message];
  if (error instanceof Crash)
    return [`The job's process died ${MOST_CRASHES} times. It may need more memory than there is.`];
}

/** Runs tasks, in one subprocess per job, and publishes their outcomes. */
export class Runner {
  stopping = false;
  /** A process outlives a task, so that the job's next part finds the data and the model loaded. */
  private readonly processes = new Map<string, Subprocess<JobCalls>>();
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly queue: JobQueue,
    private readonly options: RunnerOptions,
  ) {}

  /** Never rejects: a task's failure is its job's outcome. */
  run(task: Task): Promise<void> {
    const done = this.runToEnd(task)
      .catch((error) => this.options.log.error({ ...task, error }, 'job could not be stored'))
      .finally(() => {
        this.running.delete(done);
        this.queue.announce(task.job);
      });
    this.running.add(done);
    return done;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.queue.wake();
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
        const [crashed, cause] = [error instanceof Crash, causeOf(error)];
        if (crashed || !cause) log.error({ ...task, error }, 'job broke');
        if (crashed && crashes < MOST_CRASHES) continue;
        const end = { state: 'failed', error: cause && scrub(cause, folder.root, job.model) } as const;
        if (await endJob(folder, job.id, end)) log.warn(task, 'job failed');
      }
    }
  }

  private async attempt(job: StoredJob, part?: number): Promise<void> {
    const { folder, log, threads } = this.options;
    const work = workPath(folder, job.id);
    const [paths, draft] = [inputPaths(folder, job.request), join(work, randomUUID())];
    const attempt = { job, paths, root: folder.root, work, draft, threads, spread: this.queue.kind === 'redis' };
    const child = this.processOf(job.id);
    log.info({ job: job.id, kind: job.request.kind, part }, part === undefined ? 'job started' : 'part started');
    if (part !== undefined) return child.call('runPart', { attempt, part });
    await child.call('runJob', attempt);
    if (await endJob(folder, job.id, { state: 'succeeded' }, draft)) log.info({ job: job.id }, 'job succeeded');
  }

  private processOf(job: string): Subprocess<JobCalls> {
    const known = this.processes.get(job);
    if (known?.alive) return known;
    const child = new Subprocess<JobCalls>(PROGRAM, (parts: number[]) => {
      for (const part of parts) this.queue.add(job, part);
    });
    this.processes.set(job, child);
    this.follow(job, child).catch((error) => this.options.log.error({ job, error }, 'work could not be removed'));
    return child;
  }

  /** Tells the process of parts that others have saved, and kills it once the job has ended or is deleted. */
  private async follow(job: string, child: Subprocess<JobCalls>): Promise<void> {
    const { folder } = this.options;
    while (isUnfinished(folder, job)) {
      await this.queue.changed(job);
      if (this.stopping || this.processes.get(job) !== child) return;
      child.call('countParts', null).catch(() => {});
    }
    this.processes.delete(job);
    await child.kill();
    await folder.remove('.work', job);
  }
}
