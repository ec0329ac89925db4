import PQueue from 'p-queue';
import { Runner, type RunnerOptions } from '../runner.js';
import { JobQueue } from './queue.js';

/** Runs jobs in subprocesses of this one. */
export class LocalQueue extends JobQueue {
  readonly kind = 'local';
  private readonly runner: Runner;
  private readonly turns: PQueue;
  private readonly added = new Set<string>();

  constructor(concurrency: number, options: RunnerOptions) {
    super();
    this.runner = new Runner(this, options);
    this.turns = new PQueue({ concurrency });
  }

  add(job: string): void {
    if (this.added.has(job)) return;
    this.added.add(job);
    void this.turns.add(() => this.runner.run({ job })).then(() => this.added.delete(job));
  }

  isReachable(): boolean {
    return true;
  }

  close(): Promise<void> {
    return this.runner.stop();
  }
}
