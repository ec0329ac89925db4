import type { Column, SourceRows } from '../table.js';

const BATCH_CELLS = 2 ** 14;

/** Turns `count` rows into text a few at a time. The first is row number `first`. */
export function* inBatches(
  count: number,
  first: number,
  rowAt: (index: number) => string[],
  columns: Column[],
): Generator<SourceRows> {
  for (let index = 0; index < count; ) {
    const batch: SourceRows = { cells: [], numbers: [], columns };
    for (let size = 0; size < BATCH_CELLS && index < count; index++) {
      const row = rowAt(index);
      size += row.length + 1;
      batch.cells.push(row);
      batch.numbers.push(first + index);
    }
    yield batch;
  }
}
