import { createVectors, createVotes } from '@beliefspace/core';
import { createRandom } from '@beliefspace/stats';

export function normalVectors(count: number, dimensions: number, seed = 1) {
  const random = createRandom(seed);
  const vectors = createVectors(count, dimensions);
  return { ...vectors, values: vectors.values.map(() => random.normal()) };
}

export const vectorsOf = (rows: number[][]) => ({
  count: rows.length,
  dimensions: rows[0].length,
  values: Float32Array.from(rows.flat()),
});

/** Votes from a function that gives 1, -1, or 0 for none. */
export function votesOf(people: number, texts: string[], vote: (person: number, statement: number) => number) {
  const ids = Array.from({ length: people }, (_, person) => `p${person}`);
  const cells = ids.flatMap((_, p) => texts.map((_, s) => [p, s, vote(p, s)])).filter((cell) => cell[2]);
  return createVotes(
    ids,
    texts.map((text, id) => ({ id: String(id), text })),
    {
      person: Int32Array.from(cells, (cell) => cell[0]),
      statement: Int32Array.from(cells, (cell) => cell[1]),
      stance: Int8Array.from(cells, (cell) => cell[2]),
    },
  );
}

export const texts = (count: number) => Array.from({ length: count }, (_, i) => `statement ${i}`);

export const camps = (people: number, campOf: (person: number) => string) =>
  Array.from({ length: people }, (_, p) => ({ person: `p${p}`, attribute: 'Camp', group: campOf(p) }));
