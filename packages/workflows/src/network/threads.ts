import { availableCores } from '@beliefspace/core';
import {
  type Block,
  type BlockRunner,
  countBlocks,
  runBlocksInTurn,
  type SideRunner,
  WORKER_URL,
} from '@beliefspace/network';
import { Piscina } from 'piscina';

/** Beyond this, starting threads and copying the data to them costs more than it saves. */
const MOST_THREADS = 8;

/** Runs the blocks of resamples on worker threads, or on this one where `threads` is 1. The results are the same. */
export function runBlocksOnThreads(threads = Math.min(availableCores(), MOST_THREADS)): BlockRunner {
  return async (plan, options) => {
    const total = countBlocks(plan);
    const count = Math.min(threads, total);
    if (count <= 1) return runBlocksInTurn(plan, options);
    const { onProgress, signal } = options;
    signal?.throwIfAborted();
    const pool = new Piscina<number, Block>({
      filename: WORKER_URL,
      workerData: plan,
      minThreads: count,
      maxThreads: count,
    });
    const stop = (): void => void pool.destroy();
    signal?.addEventListener('abort', stop);
    let done = 0;
    try {
      return await Promise.all(
        Array.from({ length: total }, async (_, index) => {
          const block = await pool.run(index);
          onProgress?.({ stage: 'Resampling', done: ++done, total });
          return block;
        }),
      );
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
      await pool.destroy();
    }
  };
}

/** Runs a fit on a thread of its own, which ends with it or with `signal`. Undefined where `threads` is 1. */
export function runOnSideThread(signal: AbortSignal, threads = availableCores()): SideRunner | undefined {
  if (threads === 1) return undefined;
  return (fit) => {
    const pool = new Piscina({ filename: WORKER_URL, name: 'runSideFit', minThreads: 1, maxThreads: 1 });
    return pool.run(fit, { signal }).finally(() => pool.destroy());
  };
}
