import { beliefPair, createVectors, selectVectors, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, dot } from '@beliefspace/stats';
import type { Traits } from '../vote-model/traits.js';

/** All that is known of some statements before anyone votes on them. */
export interface Features {
  texts: readonly string[];
  /** Tables with one vector per statement: an encoder's output and, if it has one, its middle layer. */
  vectors: readonly Vectors[];
  /** Undefined where the author is unknown, or has no votes. */
  authors: readonly ({ person: number; traits: Traits } | undefined)[];
}

export function selectFeatures({ texts, vectors, authors }: Features, rows: ArrayLike<number>): Features {
  return {
    texts: Array.from(rows, (row) => texts[row]),
    vectors: vectors.map((table) => selectVectors(table, rows)),
    authors: Array.from(rows, (row) => authors[row]),
  };
}

/** What each statement is about, whatever the stance: the point halfway between its two beliefs. */
export function midpoints(beliefs: Vectors): Vectors {
  const middles = createVectors(beliefs.count / 2, beliefs.dimensions);
  for (let row = 0; row < middles.count; row++) {
    for (const belief of Object.values(beliefPair(beliefs, row))) addScaled(vectorAt(middles, row), belief, 0.5);
  }
  return middles;
}

export function centroid(vectors: Vectors): Float32Array {
  const centre = new Float32Array(vectors.dimensions);
  for (let row = 0; row < vectors.count; row++) addScaled(centre, vectorAt(vectors, row), 1 / vectors.count);
  return centre;
}

/** Unit vectors from `origin` towards each vector. One within `least` of it is mostly rounding noise, and stays shorter. */
export function directions(vectors: Vectors, origin?: Float32Array, least = 1e-12): Vectors {
  const units = { ...vectors, values: vectors.values.slice() };
  for (let row = 0; row < units.count; row++) {
    const unit = vectorAt(units, row);
    if (origin) addScaled(unit, origin, -1);
    addScaled(unit, unit, 1 / Math.max(Math.sqrt(dot(unit, unit)), least) - 1);
  }
  return units;
}

/** The rows, a few hundred at a time, which bounds the memory of comparing them with all statements. */
export function chunks(rows: readonly number[], size = 256): number[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, i) => rows.slice(i * size, (i + 1) * size));
}
