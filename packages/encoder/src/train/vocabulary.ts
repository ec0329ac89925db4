import { selectVectors, type Vectors, vectorAt } from '@beliefspace/core';
import type { Weight } from '../model/weights.js';

/** The rows of the word table that some texts use. The rest get no gradient, so they stay out of the optimiser. */
export interface Vocabulary {
  table: Weight;
  rowOf(id: number): number;
  /** A copy of the whole table with the used rows replaced. */
  merge(trained: Weight): Weight;
}

function asVectors({ shape, data }: Weight): Vectors {
  return { count: shape[0], dimensions: shape[1], values: data };
}

export function usedVocabulary(whole: Weight, texts: readonly Int32Array[]): Vocabulary {
  const rows = new Int32Array(whole.shape[0]).fill(-1);
  const ids: number[] = [];
  for (const text of texts) for (const id of text) if (rows[id] < 0) rows[id] = ids.push(id) - 1;
  return {
    table: { shape: [ids.length, whole.shape[1]], data: selectVectors(asVectors(whole), ids).values },
    rowOf: (id) => rows[id],
    merge(trained) {
      const data = whole.data.slice();
      for (const [row, id] of ids.entries()) data.set(vectorAt(asVectors(trained), row), id * whole.shape[1]);
      return { shape: whole.shape, data };
    },
  };
}
