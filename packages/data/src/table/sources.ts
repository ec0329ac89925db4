import { readDelimited } from './formats/delimited.js';
import type { SourceRows, TableOptions } from './table.js';

/** The rows of a file of any format, titles and header included, trimmed and without blank rows. */
export async function* readRows(path: string, options: TableOptions): AsyncGenerator<SourceRows> {
  for await (const batch of readDelimited(path, options)) {
    options.signal?.throwIfAborted();
    const { cells, numbers } = batch;
    let kept = 0;
    for (let index = 0; index < cells.length; index++) {
      const row = cells[index];
      let length = 0;
      for (let column = 0; column < row.length; column++) {
        row[column] = row[column].trim();
        length += row[column].length;
      }
      if (length === 0) continue;
      cells[kept] = row;
      numbers[kept++] = numbers[index];
    }
    cells.length = numbers.length = kept;
    yield batch;
  }
}
