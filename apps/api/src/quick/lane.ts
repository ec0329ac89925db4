import { Refusal, Subprocess } from '@beliefspace/jobs';
import type { QuickCalls } from '../child/calls.js';
import { ownFile } from '../own-file.js';

/** Bounds the memory that waiting requests hold. */
export const MOST_WAITING = 512;

export const overloaded = (): Error => new Refusal('busy', 'Too many calls are waiting. Try again shortly.');

export type Argument<Name extends keyof QuickCalls> = Parameters<QuickCalls[Name]>[0];

/** A subprocess that starts with the first call, and again if it has died. */
export class Lane {
  private child?: Subprocess<QuickCalls>;
  private waiting = 0;

  async call<Name extends keyof QuickCalls>(
    name: Name,
    argument: Argument<Name>,
  ): Promise<Awaited<ReturnType<QuickCalls[Name]>>> {
    if (this.waiting >= MOST_WAITING) throw overloaded();
    if (!this.child?.alive) this.child = new Subprocess(ownFile('dist/child.js'));
    this.waiting++;
    try {
      return await this.child.call(name, argument);
    } finally {
      this.waiting--;
    }
  }

  /** Drops what is held in memory, after the calls that are waiting. */
  forget(): void {
    this.child?.call('forget', null).catch(() => {});
  }

  async close(): Promise<void> {
    await this.child?.kill();
  }
}
