import type { Calls } from '../child/calls.js';
import { tooBusy } from '../problem.js';
import { type Answer, type Argument, Subprocess } from '../subprocess.js';

/** Bounds the memory that waiting requests hold. */
export const MOST_WAITING = 512;

export const overloaded = (): Error => tooBusy('Too many calls are waiting. Try again shortly.');

/** A subprocess that starts with the first call, and again if it has died. */
export class Lane {
  private child?: Subprocess;
  private waiting = 0;

  async call<Name extends keyof Calls>(name: Name, argument: Argument<Name>): Promise<Answer<Name>> {
    if (this.waiting >= MOST_WAITING) throw overloaded();
    if (!this.child?.alive) this.child = new Subprocess();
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
