import { InputError } from '@beliefspace/core';
import { asyncBufferFromFile, type ColumnData, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { limits } from '../../limits.js';
import { toCell } from '../cells.js';
import type { SourceRows } from '../table.js';
import { inBatches } from './batches.js';

/** Reads a column's cells in the order of their rows. */
function cellReader(chunks: readonly ColumnData[]): (row: number) => string {
  let at = 0;
  return (row) => {
    while (row >= chunks[at].rowEnd) at++;
    return toCell(chunks[at].columnData[row - chunks[at].rowStart]);
  };
}

/** Parquet, one row group at a time. */
export async function* readParquet(path: string): AsyncGenerator<SourceRows> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const names = parquetSchema(metadata).children.map(({ element }) => element.name);
  const columns = names.map((name) => ({ name: name.trim() }));
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    if (group.columns.reduce((sum, { meta_data }) => sum + Number(meta_data?.num_values), 0) > limits.rowGroupValues) {
      throw new InputError(
        `${path} has a row group of more than the limit of ${limits.rowGroupValues} values. Save it with a smaller row_group_size.`,
      );
    }
    // By column, since a whole group's rows as arrays would take several times the memory.
    const chunks = new Map(names.map((name): [string, ColumnData[]] => [name, []]));
    await parquetRead({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd,
      onChunk: (chunk) => chunks.get(chunk.columnName)?.push(chunk),
    });
    const readers = [...chunks.values()].map(cellReader);
    yield* inBatches(
      rowEnd - rowStart,
      rowStart + 1,
      (index) => readers.map((read) => read(rowStart + index)),
      columns,
    );
    rowStart = rowEnd;
  }
}
