import { asyncBufferFromFile, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { toCell } from '../cells.js';
import type { SourceRows } from '../table.js';
import { inBatches } from './batches.js';

/** Parquet, one row group at a time. */
export async function* readParquet(path: string): AsyncGenerator<SourceRows> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const columns = parquetSchema(metadata).children.map(({ element }) => ({ name: element.name.trim() }));
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[][] = [];
    const onComplete = (read: unknown[][]): void => {
      rows = read;
    };
    await parquetRead({ file, metadata, compressors, rowStart, rowEnd, onComplete });
    yield* inBatches(rowEnd - rowStart, rowStart + 1, (index) => rows[index].map(toCell), columns);
    rowStart = rowEnd;
  }
}
