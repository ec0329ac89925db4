import { InputError } from '@beliefspace/core';
import { Crash, Refusal, type Saved } from '@beliefspace/jobs';
import PQueue from 'p-queue';
import { Batcher } from './batcher.js';
import { type Argument, Lane } from './lane.js';

const MOST_TEXTS_IN_BATCH = 256;
const CHECKS = { atOnce: 2, waiting: 32 };

type SpaceCall = 'ask' | 'predict' | 'place' | 'nearest' | 'support' | 'describe';
type NetworkCall = 'items' | 'energies';

/** Answers quick calls from subprocesses. There are two lanes, so that a look-up never waits behind the encoder. */
export class Quick {
  private readonly fast = new Lane();
  private readonly slow = new Lane();
  private readonly checks = new PQueue({ concurrency: CHECKS.atOnce });
  private readonly checking = new Set<Lane>();
  private readonly batcher = new Batcher<Saved>((saved, request) => {
    return this.slow.call('embed', { source: { ...saved, ...this.settings, encoder: true }, request });
  }, MOST_TEXTS_IN_BATCH);

  constructor(private readonly settings: { root: string; threads?: number }) {}

  /** Gives JSON. */
  async ask<Name extends SpaceCall>(name: Name, saved: Saved, request: Argument<Name>['request']): Promise<string> {
    const call = (lane: Lane): Promise<string> => {
      const source = { ...saved, ...this.settings, encoder: lane === this.slow };
      return lane.call<SpaceCall>(name, { source, request } as Argument<SpaceCall>);
    };
    if (name === 'nearest' || name === 'support') return call(this.slow);
    return call(this.fast).catch((error) => (error.name === 'NeedsEncoder' ? call(this.slow) : Promise.reject(error)));
  }

  async embed(saved: Saved, texts: string[]): Promise<string> {
    return `{"vectors":[${await this.batcher.add(saved, texts)}]}`;
  }

  network<Name extends NetworkCall>(name: Name, source: Saved, request: Argument<Name>['request']): Promise<string> {
    return this.fast.call<NetworkCall>(name, { source, request } as Argument<NetworkCall>);
  }

  /** Each file gets a process of its own, which ends when the client leaves. */
  async check(argument: Argument<'check'>, signal: AbortSignal): Promise<object> {
    if (this.checks.size >= CHECKS.waiting)
      throw new Refusal('busy', 'Too many files are being checked. Try again shortly.');
    const read = async (): Promise<object> => {
      if (signal.aborted) throw new InputError('The request was withdrawn.');
      const child = new Lane();
      this.checking.add(child);
      signal.addEventListener('abort', () => child.close());
      try {
        return await child.call('check', argument);
      } catch (error) {
        if (!(error instanceof Crash)) throw error;
        throw new InputError('The process that read the file died. It may need more memory than there is.');
      } finally {
        this.checking.delete(child);
        void child.close();
      }
    };
    return this.checks.add(read, { throwOnTimeout: true });
  }

  forget(): void {
    this.fast.forget();
    this.slow.forget();
  }

  async close(): Promise<void> {
    this.checks.clear();
    await Promise.all([this.fast.close(), this.slow.close(), ...[...this.checking].map((child) => child.close())]);
  }
}
