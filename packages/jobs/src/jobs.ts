import type { CastVote } from '@beliefspace/data';
import PQueue from 'p-queue';
import type { Logger } from './log.js';
import { type AllowedModel, allowedModels, modelOf } from './models.js';
import { LocalQueue } from './queue/local.js';
import { type JobQueue, UPKEEP_MS } from './queue/queue.js';
import { Refusal } from './refusal.js';
import { assertOneSource, inputsOf, type JobRequest } from './requests.js';
import { DataFolder } from './store/folder.js';
import { assertInputs, awaitedBy, withKeptOptions } from './store/inputs.js';
import {
  addJob,
  endJob,
  getJob,
  isUnfinished,
  type Job,
  listJobs,
  type StoredJob,
  unfinishedJobs,
  withState,
} from './store/jobs.js';
import { removeWithDerived, sweep } from './store/removal.js';

export interface JobsOptions {
  /** The data folder. */
  data: string;
  /** Such as `redis://127.0.0.1:6379`. With it, jobs are left to workers. */
  redis?: string;
  /** Jobs that this process runs at a time. Default: 1. */
  jobs?: number;
  /** For each job. Default: one per core. */
  threads?: number;
  /** Hugging Face ids or folders that jobs may use, the default first. Default: the built-in choice alone. */
  model?: readonly string[];
  /** The most unfinished jobs. Default: no limit. */
  maxQueue?: number;
  /** Default: none. */
  log?: Logger;
}

const SILENT: Logger = { info() {}, warn() {}, error() {} };

/** The jobs of a data folder. Opening it takes up those that are unfinished. */
export class Jobs {
  private isOpen = true;
  private readonly timer = setInterval(() => this.upkeep(), UPKEEP_MS);
  /** One job is accepted at a time, so that a burst cannot overshoot the cap. */
  private readonly turns = new PQueue({ concurrency: 1 });

  private constructor(
    readonly folder: DataFolder,
    readonly queue: JobQueue,
    readonly models: AllowedModel[],
    private readonly options: JobsOptions,
  ) {}

  static async open(options: JobsOptions): Promise<Jobs> {
    const { data, redis, jobs = 1, threads, model = [], log = SILENT } = options;
    const [models, folder] = [allowedModels(model), new DataFolder(data)];
    const queue = redis
      ? await (await import('./queue/redis.js')).RedisQueue.connect(redis, folder, log)
      : new LocalQueue(jobs, { folder, log, threads });
    const opened = new Jobs(folder, queue, models, options);
    queue.onAnnounced = (job) => opened.isOpen && !isUnfinished(folder, job) && opened.upkeep(false);
    await opened.upkeep();
    return opened;
  }

  /** An accepted job is on disk. So are `votes`, which an update takes in place of a data set. */
  submit(request: JobRequest, votes?: readonly CastVote[]): Promise<Job> {
    return this.turns.add(() => this.accept(request, votes), { throwOnTimeout: true });
  }

  /** Newest first. */
  list(): Job[] {
    return listJobs(this.folder).map((job) => withState(this.folder, job));
  }

  /** Gives the job once it has ended, or as it stands after `ms`, at the signal or on closing. */
  async wait(id: string, ms = Infinity, signal?: AbortSignal): Promise<Job> {
    const until = Date.now() + ms;
    while (this.isOpen && Date.now() < until && !signal?.aborted && isUnfinished(this.folder, id))
      await this.queue.changed(id, until - Date.now(), signal);
    return getJob(this.folder, id);
  }

  /** A job that has ended stays as it is. */
  async cancel(id: string): Promise<Job> {
    if (isUnfinished(this.folder, id) && (await endJob(this.folder, id, { state: 'cancelled' })))
      this.queue.announce(id);
    return getJob(this.folder, id);
  }

  /** Removes a data set or a job, and every job that drew on it. Those stop if they are running. */
  remove(area: 'datasets' | 'jobs', id: string): Promise<void> {
    return removeWithDerived(this.folder, area, id, (job) => this.queue.announce(job));
  }

  /** Leaves unfinished jobs for the next start. */
  close(): Promise<void> {
    this.isOpen = false;
    clearInterval(this.timer);
    this.queue.wake();
    return this.queue.close();
  }

  private async accept(given: JobRequest, votes?: readonly CastVote[]): Promise<Job> {
    const { folder, options } = this;
    assertOneSource(given, votes !== undefined);
    const model = modelOf(given, this.models);
    assertInputs(folder, given);
    if (unfinishedJobs(folder).length >= (options.maxQueue ?? Infinity))
      throw new Refusal('busy', `${options.maxQueue} jobs are unfinished, which is the limit. Wait, or cancel one.`);
    const job = await addJob(folder, withKeptOptions(folder, given), model, votes);
    try {
      // An input may have been deleted while the job was written.
      assertInputs(folder, job.request);
    } catch (error) {
      await folder.remove('jobs', job.id);
      throw error;
    }
    await this.queueIfReady(job);
    return getJob(folder, job.id);
  }

  /** A job waits for those that make its inputs, and is cancelled if one of them comes to nothing. */
  private async queueIfReady(job: StoredJob): Promise<void> {
    const { folder } = this;
    if (awaitedBy(folder, job).some((id) => isUnfinished(folder, id))) return;
    const sources = listJobs(
      folder,
      inputsOf(job.request).map(({ id }) => id),
    );
    if (sources.every((source) => withState(folder, source).state === 'succeeded')) this.queue.add(job.id);
    else await this.cancel(job.id);
  }

  /** Queues what is ready: also after a restart, and after Redis has lost it. */
  private async upkeep(sweeping = true): Promise<void> {
    try {
      for (const job of unfinishedJobs(this.folder)) await this.queueIfReady(job);
      if (sweeping) await sweep(this.folder);
    } catch (error) {
      this.options.log?.error({ error }, 'upkeep broke');
    }
  }
}

/** Takes jobs from Redis, for those who opened the same data folder with it. */
export async function startWorker(options: JobsOptions & { redis: string }): Promise<{ close(): Promise<void> }> {
  const { data, redis, jobs = 1, threads, log = SILENT } = options;
  const folder = new DataFolder(data);
  if (folder.isNew) log.warn({}, 'The data folder is new. A worker gets jobs only from servers with the same one.');
  const stop = await (await import('./queue/redis-worker.js')).work(redis, jobs, { folder, log, threads });
  log.info({}, 'worker ready');
  return { close: () => stop().then(() => log.info({}, 'worker stopped')) };
}
