import { EventEmitter } from 'node:events';

/** How often the data folder is looked at in case a queue entry or an announcement was lost. */
export const UPKEEP_MS = 5000;

/** Only a hint of what to run next, and of when to look. The data folder says which jobs there are, and how they stand. */
export abstract class JobQueue {
  abstract readonly kind: 'local' | 'redis';
  private readonly changes = new EventEmitter().setMaxListeners(0);
  onAnnounced?: (job: string) => unknown;

  /** Does nothing if the job, or that part of it, is queued or running. */
  abstract add(job: string, part?: number): void;
  abstract isReachable(): boolean;
  abstract close(): Promise<void>;

  /** Tells those who wait for a job that it has ended, is deleted or has a new part. */
  announce(job: string): void {
    this.changes.emit(job);
    this.onAnnounced?.(job);
  }

  /** Ends every wait in this process. */
  wake(): void {
    for (const job of this.changes.eventNames()) this.changes.emit(job);
  }

  /** Waits for the job's next announcement, but no longer than `ms`, or than until the signal. */
  changed(job: string, ms = UPKEEP_MS, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        this.changes.off(job, done);
        signal?.removeEventListener('abort', done);
        resolve();
      };
      const timer = setTimeout(done, Math.min(ms, UPKEEP_MS));
      this.changes.on(job, done);
      signal?.addEventListener('abort', done);
    });
  }
}
