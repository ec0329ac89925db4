import { once } from 'node:events';
import { InputError } from '@beliefspace/core';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import type { Logger } from '../log.js';
import type { DataFolder } from '../store/folder.js';
import type { JobQueue } from './queue.js';
import type { Task } from './runner.js';

/** Parts have a queue of their own, since jobs that wait for their parts could otherwise take every slot. */
export const QUEUES = ['jobs', 'parts'] as const;

/** BullMQ's queues of one data folder. Redis holds ids alone. */
export class RedisQueue implements JobQueue {
  readonly kind = 'redis';
  readonly options: { connection: Redis; prefix: string };
  private readonly queues: Queue<Task>[];

  private constructor(
    connection: Redis,
    folder: DataFolder,
    private readonly log: Logger,
  ) {
    this.options = { connection, prefix: `beliefspace:${folder.id}` };
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queues = QUEUES.map((name) => new Queue<Task>(name, { ...this.options, defaultJobOptions }));
    for (const queue of this.queues) queue.on('error', this.warn);
  }

  static async connect(url: string, folder: DataFolder, log: Logger): Promise<RedisQueue> {
    const connection = new Redis(url, { maxRetriesPerRequest: null });
    try {
      await once(connection, 'ready');
    } catch (error) {
      connection.disconnect();
      const { code, message } = error as NodeJS.ErrnoException;
      throw new InputError(`Cannot use Redis at ${new URL(url).host} (${code ?? message}). Start it, or mend --redis.`);
    }
    return new RedisQueue(connection, folder, log);
  }

  readonly warn = (error: unknown): void => this.log.warn({ error }, 'Redis failed');

  /** While Redis is away nothing is added, as everything unfinished is added again anyway. */
  add(job: string, part?: number): void {
    if (!this.isReachable()) return;
    const [queue, jobId] = part === undefined ? [this.queues[0], job] : [this.queues[1], `${job}.${part}`];
    queue.add('task', { job, part }, { jobId }).catch(this.warn);
  }

  isReachable(): boolean {
    return this.options.connection.status === 'ready';
  }

  async close(): Promise<void> {
    await Promise.all(this.queues.map((queue) => queue.close()));
    this.options.connection.disconnect();
  }
}
