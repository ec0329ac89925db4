import { once } from 'node:events';
import { InputError, option } from '@beliefspace/core';
import { Queue, type QueueOptions } from 'bullmq';
import { Redis } from 'ioredis';
import type { Logger } from '../log.js';
import type { DataFolder } from '../store/folder.js';
import { JobQueue } from './queue.js';

/** Parts have a queue of their own, since jobs that wait for their parts could otherwise take every slot. */
export const QUEUES = ['jobs', 'parts'] as const;

/** BullMQ's queues of one data folder, and a channel for announcements. Redis holds ids alone. */
export class RedisQueue extends JobQueue {
  readonly kind = 'redis';
  private readonly queues: Queue[];
  private readonly listener: Redis;

  private constructor(
    readonly options: QueueOptions & { connection: Redis; prefix: string },
    private readonly log: Logger,
  ) {
    super();
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queues = QUEUES.map((name) => new Queue(name, { ...options, defaultJobOptions }).on('error', this.warn));
    this.listener = options.connection.duplicate().on('error', this.warn);
    this.listener.on('message', (_, job) => super.announce(job));
  }

  static async connect(url: string, folder: DataFolder, log: Logger): Promise<RedisQueue> {
    const connection = new Redis(url, { maxRetriesPerRequest: null });
    await once(connection, 'ready').catch(({ code, message }) => {
      connection.disconnect();
      const fault = `Cannot use Redis at ${new URL(url).host} (${code ?? message}).`;
      throw new InputError(`${fault} Start it, or correct `, option('redis'), '.');
    });
    const [, policy] = /^maxmemory_policy:(\S+)/m.exec(await connection.info('memory').catch(() => '')) ?? [];
    if (policy && policy !== 'noeviction')
      log.warn({ policy }, 'Redis may evict queue entries, which delays jobs. Set its maxmemory-policy to noeviction.');
    // BullMQ's own check would print the same warning outside the log.
    const queue = new RedisQueue({ connection, prefix: `beliefspace:${folder.id}`, skipVersionCheck: true }, log);
    await queue.listener.subscribe(queue.options.prefix).catch(queue.warn);
    return queue;
  }

  readonly warn = (error: unknown): void => this.log.warn({ error }, 'Redis failed');

  /** While Redis is away nothing is added, as everything unfinished is added again anyway. */
  add(job: string, part?: number): void {
    if (!this.isReachable()) return;
    const [queue, jobId] = part === undefined ? [this.queues[0], job] : [this.queues[1], `${job}.${part}`];
    const add = async (): Promise<void> => {
      const state = await queue.getJobState(jobId);
      if (state === 'active') return;
      // A task is a record and a place in a list. BullMQ adds none whose record it has, though the list was evicted.
      if (state === 'unknown') await queue.remove(jobId);
      await queue.add('task', { job, part }, { jobId });
    };
    add().catch(this.warn);
  }

  /** It comes back to this process through Redis too. */
  override announce(job: string): void {
    if (this.isReachable()) this.options.connection.publish(this.options.prefix, job).catch(this.warn);
    else super.announce(job);
  }

  isReachable(): boolean {
    return this.options.connection.status === 'ready';
  }

  async close(): Promise<void> {
    await Promise.all(this.queues.map((queue) => queue.close()));
    for (const connection of [this.options.connection, this.listener]) connection.disconnect();
  }
}
