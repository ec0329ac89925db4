import PQueue from 'p-queue';
import { Runner, type RunnerOptions } from './runner.js';

/** Only a hint of what to run next. The data folder says which jobs there are, and the server keeps re-adding them. */
export interface JobQueue {
  kind: 'local' | 'redis';
  /** Does nothing if the job is queued or running. */
  add(job: string): void;
  isReachable(): boolean;
  close(): Promise<void>;
}

export function localQueue(concurrency: number, options: RunnerOptions): JobQueue {
  const runner = new Runner(options);
  const queue = new PQueue({ concurrency });
  const added = new Set<string>();
  return {
    kind: 'local',
    add(job) {
      if (added.has(job)) return;
      added.add(job);
      void queue.add(() => runner.run({ job })).then(() => added.delete(job));
    },
    isReachable: () => true,
    close: () => runner.stop(),
  };
}
