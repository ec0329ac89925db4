import type { Saved } from '@beliefspace/jobs';
import type { LoadedSpace } from '@beliefspace/workflows/space';
import { LRUCache } from 'lru-cache';

export interface SpaceSource extends Saved {
  /** Of the data folder. */
  root: string;
  threads?: number;
  /** Whether this process may run the encoder. If not, a new statement throws `NeedsEncoder`. */
  encoder: boolean;
}

export const spaceWorkflows = () => import('@beliefspace/workflows/space');

const refuseNewStatements = (): Promise<never> => Promise.reject(Object.assign(new Error(), { name: 'NeedsEncoder' }));

const spaces = new LRUCache<string, { stamp: string; space: LoadedSpace }>({
  max: 4,
  dispose: ({ space }) => void space.dispose(),
});
let turn: Promise<unknown> = Promise.resolve();

/** One call at a time, so that no space is dropped while it is in use. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = turn.then(work);
  turn = result.catch(() => {});
  return result;
}

/** Asks a space, which stays in memory for later calls. */
export function withSpace<T>(source: SpaceSource, ask: (space: LoadedSpace) => Promise<T>): Promise<T> {
  return inTurn(async () => {
    let loaded = spaces.get(source.id);
    if (loaded?.stamp !== source.stamp) {
      // Its earlier state is freed first, as each holds encoders.
      spaces.delete(source.id);
      const options = { threads: source.threads, beliefsOf: source.encoder ? undefined : refuseNewStatements };
      loaded = { stamp: source.stamp, space: await (await spaceWorkflows()).LoadedSpace.load(source.dir, options) };
      spaces.set(source.id, loaded);
    }
    return ask(loaded.space);
  });
}

export const forgetSpaces = (): Promise<void> => inTurn(async () => spaces.clear());
