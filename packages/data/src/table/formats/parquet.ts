import { InputError } from '@beliefspace/core';
import { sum } from '@beliefspace/stats';
import { asyncBufferFromFile, type DecodedArray, parquetMetadataAsync, parquetSchema } from 'hyparquet';
import { limits } from '../../limits.js';
import { toCell } from '../cells.js';
import type { SourceRows } from '../table.js';
import { frameBatches, pandasFrame } from './pandas.js';
import { readColumns } from './parquet-columns.js';

/** Gives a column's cells one after the other. */
function cellReader(pages: readonly DecodedArray[], rows: number): () => string {
  if (sum(pages.map(({ length }) => length)) !== rows) throw new Error('a column has the wrong length');
  let [page, at] = [0, 0];
  return () => {
    while (at === pages[page].length) [page, at] = [page + 1, 0];
    return toCell(pages[page][at++]);
  };
}

/** Parquet, one row group at a time. */
export async function* readParquet(path: string): AsyncGenerator<SourceRows> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const schema = parquetSchema(metadata);
  const names = schema.children.map(({ element }) => element.name);
  const frame = pandasFrame(names, metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value);
  let first = 1;
  for (const group of metadata.row_groups) {
    if (sum(group.columns.map(({ meta_data }) => Number(meta_data?.num_values))) > limits.rowGroupValues) {
      throw new InputError(
        `${path} has a row group of more than the limit of ${limits.rowGroupValues} values. Save it with a smaller row_group_size.`,
      );
    }
    const rows = Number(group.num_rows);
    if (rows === 0) continue;
    const readers = (await readColumns(file, schema, group)).map((pages) => cellReader(pages, rows));
    yield* frameBatches(frame, readers, rows, first);
    first += rows;
  }
}
