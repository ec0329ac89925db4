import { InputError, quote } from '@beliefspace/core';
import { limits } from '../limits.js';
import { firstRows, HEADER_SEARCH_ROWS, readHeader } from './header.js';
import { readRows } from './sources.js';
import type { Column, Rows, SourceRows, TableOptions, TableStream } from './table.js';

/** A row of text with too few or too many cells may have its values under the wrong names, so it is refused. */
function checkWidths(path: string, { length: width }: readonly Column[], { cells, numbers }: Rows): void {
  for (let index = 0; index < cells.length; index++) {
    const row = cells[index];
    if (row.length === width || (row.length > width && row.findLastIndex(Boolean) < width)) continue;
    const remedy =
      row.length < width
        ? 'The file is cut short, or this row is no data: complete or remove it.'
        : 'Name every column, and put quotes around text that holds the separator.';
    throw new InputError(
      `${path}, row ${numbers[index]} (${quote(row.join(' '))}) has ${row.length} cells, and the header has ${width}. ${remedy}`,
    );
  }
}

/** Files that were joined end to end repeat their header. */
function withoutHeaders(columns: readonly Column[], rows: Rows): Rows {
  const isData = (row: string[]): boolean => columns.some(({ name }, column) => row[column] !== name);
  if (rows.cells.every(isData) || !columns.some(({ name }) => /\p{L}/u.test(name))) return rows;
  return { cells: rows.cells.filter(isData), numbers: rows.numbers.filter((_, index) => isData(rows.cells[index])) };
}

async function openTable(
  path: string,
  source: AsyncGenerator<SourceRows>,
  { expect }: TableOptions,
): Promise<TableStream> {
  const first = await firstRows(source);
  if (first.cells.length === 0) throw new InputError(`${path} is empty. Export the table again.`);
  const [columns, start] = first.columns
    ? [first.columns, 0]
    : readHeader(first.cells.slice(0, HEADER_SEARCH_ROWS), expect);
  if (columns.length > limits.columns) {
    throw new InputError(`${path} has more than the limit of ${limits.columns} columns. Write one row per vote.`);
  }
  const checked = (rows: Rows): Rows => {
    if (first.separator) checkWidths(path, columns, rows);
    else for (const row of rows.cells) while (row.length < columns.length) row.push('');
    return first.columns ? rows : withoutHeaders(columns, rows);
  };
  const sample = checked({ cells: first.cells.slice(start), numbers: first.numbers.slice(start) });
  async function* rows(): AsyncGenerator<Rows> {
    yield sample;
    for await (const batch of source) yield checked(batch);
  }
  return { path, columns, decimalComma: first.separator === ';', rows: rows(), sample: sample.cells };
}

/** Finds a table's header, lets `use` stream its rows, and closes the file. */
export async function withTable<T>(
  path: string,
  options: TableOptions,
  use: (table: TableStream) => T | Promise<T>,
): Promise<T> {
  const source = readRows(path, options);
  try {
    return await use(await openTable(path, source, options));
  } finally {
    await source.return(undefined);
  }
}
