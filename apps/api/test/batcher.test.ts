import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Batcher } from '../src/quick/batcher.js';

const requests = fc.array(fc.tuple(fc.constantFrom('a', 'b', 'broken'), fc.array(fc.string(), { minLength: 1 })));

test('every request gets its own results, from its own space', () =>
  fc.assert(
    fc.asyncProperty(requests, fc.integer({ min: 1, max: 20 }), async (all, most) => {
      const batcher = new Batcher(async ({ dir }, items) => {
        if (dir === 'broken') throw dir;
        return items.map((item) => dir + item);
      }, most);
      const answers = await Promise.all(all.map(([dir, items]) => batcher.add({ dir }, items).catch(String)));
      expect(answers).toEqual(all.map(([dir, items]) => (dir === 'broken' ? dir : items.map((item) => dir + item))));
    }),
    { seed: 1 },
  ));

test('requests that arrive during a run share the next, up to the limit; too many are refused', async () => {
  const sizes = [];
  const batcher = new Batcher(async (_, items) => sizes.push(items.length) && items, 300);
  const answers = await Promise.allSettled(Array.from({ length: 520 }, () => batcher.add({ dir: 'a' }, ['text'])));
  expect(sizes).toEqual([1, 300, 212]);
  expect(answers.flatMap(({ reason }) => reason?.reason ?? [])).toEqual(Array(7).fill('busy'));
});
