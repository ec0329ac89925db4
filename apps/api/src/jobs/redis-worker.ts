import { WaitingError, Worker } from 'bullmq';
import type { Service } from '../index.js';
import { createLogger } from '../log.js';
import { parseSettings, type WorkerOptions, workerSettings } from '../settings.js';
import { DataFolder } from '../store/folder.js';
import { QUEUES, RedisQueue } from './redis-queue.js';
import { Runner, type Task } from './runner.js';

/**
 * A dead worker's task moves on within about eight seconds. The locks can be this short because the work is in
 * subprocesses, and a task that runs twice does no harm.
 */
const RECOVERY = { lockDuration: 5000, stalledInterval: 1500, maxStalledCount: Number.MAX_SAFE_INTEGER };

export async function startWorker(options: WorkerOptions): Promise<Service> {
  const { redis, data, jobs, threads, logLevel } = parseSettings(workerSettings, options);
  const [folder, log] = [new DataFolder(data), createLogger(logLevel)];
  if (folder.isNew) log.warn('The data folder is new. A worker gets jobs only from servers with the same --data.');
  const queue = await RedisQueue.connect(redis, folder, log);
  const queueParts = (tasks: Task[]): void => {
    for (const { job, part } of tasks) queue.add(job, part);
  };
  const runner = new Runner({ folder, log, threads, queueParts });
  const workers = QUEUES.map((name) =>
    new Worker<Task>(
      name,
      async (task, token) => {
        await runner.run(task.data);
        if (!runner.stopping) return;
        await task.moveToWait(token);
        throw new WaitingError();
      },
      { ...queue.options, ...RECOVERY, concurrency: jobs },
    ).on('error', queue.warn),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  log.info('worker ready');
  return {
    async close() {
      await Promise.all([...workers.map((worker) => worker.close(!queue.isReachable())), runner.stop()]);
      await queue.close();
      log.info('worker stopped');
    },
  };
}
