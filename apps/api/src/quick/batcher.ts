import { MOST_WAITING, overloaded } from './lane.js';

interface Waiting<Key> {
  key: Key;
  items: string[];
  resolve(results: string[]): void;
  reject(error: unknown): void;
}

/**
 * Joins concurrent requests for the same `dir` into one run. It never waits for company: a lone request starts at
 * once, and those that arrive during a run make up the next.
 */
export class Batcher<Key extends { dir: string }> {
  private waiting: Waiting<Key>[] = [];
  private busy = false;

  constructor(
    private readonly run: (key: Key, items: string[]) => Promise<string[]>,
    private readonly mostItems: number,
  ) {}

  add(key: Key, items: string[]): Promise<string[]> {
    return new Promise((resolve, reject) => {
      if (this.waiting.length >= MOST_WAITING) throw overloaded();
      this.waiting.push({ key, items, resolve, reject });
      if (!this.busy) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (this.waiting.length > 0) {
      const batch = this.takeBatch();
      try {
        const results = await this.run(
          batch[batch.length - 1].key,
          batch.flatMap(({ items }) => items),
        );
        for (const { items, resolve } of batch) resolve(results.splice(0, items.length));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.busy = false;
  }

  private takeBatch(): Waiting<Key>[] {
    const [{ key }] = this.waiting;
    const [batch, rest]: Waiting<Key>[][] = [[], []];
    let size = 0;
    for (const request of this.waiting) {
      const fits = request.key.dir === key.dir && size < this.mostItems;
      (fits ? batch : rest).push(request);
      if (fits) size += request.items.length;
    }
    this.waiting = rest;
    return batch;
  }
}
