import { WaitingError, Worker } from 'bullmq';
import { Runner, type RunnerOptions, type Task } from '../runner.js';
import { QUEUES, RedisQueue } from './redis.js';

/**
 * A dead worker's task moves on within about eight seconds. The locks can be this short because the work is in
 * subprocesses, and a task that runs twice does no harm.
 */
const RECOVERY = { lockDuration: 5000, stalledInterval: 1500, maxStalledCount: Number.MAX_SAFE_INTEGER };

/** Gives the function that stops it. */
export async function work(redis: string, concurrency: number, options: RunnerOptions): Promise<() => Promise<void>> {
  const queue = await RedisQueue.connect(redis, options.folder, options.log);
  const runner = new Runner(queue, options);
  const workers = QUEUES.map((name) =>
    new Worker<Task>(
      name,
      async (task, token) => {
        // A task whose record was evicted is empty, and will be queued again.
        if (task.data.job) await runner.run(task.data);
        if (!runner.stopping) return;
        await task.moveToWait(token);
        throw new WaitingError();
      },
      { ...queue.options, ...RECOVERY, concurrency },
    ).on('error', queue.warn),
  );
  await Promise.all(workers.map((worker) => worker.waitUntilReady()));
  return async () => {
    await Promise.all([...workers.map((worker) => worker.close(!queue.isReachable())), runner.stop()]);
    await queue.close();
  };
}
