import { indexRows, rowsOf, statementOf } from '@beliefspace/core';
import { type Random, range, shuffle } from '@beliefspace/stats';
import type { Triplets } from './sample.js';

/** Triplets whose columns are positions in `beliefs`, where each belief stands once. */
export interface TripletBatch extends Triplets {
  beliefs: Int32Array;
}

/**
 * Deals all triplets into batches, in random order. Those anchored on one statement stay together, since they share
 * their beliefs. A batch closes once it holds `size` distinct beliefs.
 */
export function batchTriplets(triplets: Triplets, size: number, random: Random): TripletBatch[] {
  const statements = triplets.anchor.map(statementOf);
  const count = statements.reduce((most, statement) => Math.max(most, statement + 1), 0);
  const byStatement = indexRows(statements, count);
  const columns = [triplets.anchor, triplets.positive, triplets.negative];
  const batches: TripletBatch[] = [];
  const places = new Map<number, number>();
  let rows: number[] = [];
  const close = (): void => {
    const [anchor, positive, negative] = columns.map((column) =>
      new Int32Array(rows).map((row) => places.get(column[row]) as number),
    );
    batches.push({ beliefs: Int32Array.from(places.keys()), anchor, positive, negative });
    places.clear();
    rows = [];
  };
  for (const statement of shuffle(range(count), random)) {
    for (const row of rowsOf(byStatement, statement)) {
      rows.push(row);
      for (const column of columns) if (!places.has(column[row])) places.set(column[row], places.size);
    }
    if (places.size >= size) close();
  }
  if (rows.length > 0) close();
  return batches;
}
