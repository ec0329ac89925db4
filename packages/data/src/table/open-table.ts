import { InputError, quote } from '@beliefspace/core';
import { limits } from '../limits.js';
import { firstRows, HEADER_SEARCH_ROWS, readHeader } from './header.js';
import { markRecords, testResponseTest } from './qualtrics.js';
import { readRows } from './sources.js';
import { withoutStems } from './stems.js';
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

type RowTest = (row: readonly string[]) => boolean;

/** Files that were joined end to end repeat their header. */
function headerTest(columns: readonly Column[]): RowTest | undefined {
  if (!columns.some(({ name }) => /\p{L}/u.test(name))) return undefined;
  return (row) => columns.every(({ name }, column) => row[column] === name);
}

function without(rows: Rows, test?: RowTest): Rows {
  if (!test || !rows.cells.some(test)) return rows;
  return {
    cells: rows.cells.filter((row) => !test(row)),
    numbers: rows.numbers.filter((_, i) => !test(rows.cells[i])),
  };
}

async function openTable(
  path: string,
  source: AsyncGenerator<SourceRows>,
  { expect, encoding, signal }: TableOptions,
): Promise<TableStream> {
  const first = await firstRows(source);
  if (first.cells.length === 0) throw new InputError(`${path} is empty. Export the table again.`);
  const [named, start] = first.columns
    ? [first.columns, 0]
    : readHeader(first.cells.slice(0, HEADER_SEARCH_ROWS), expect);
  if (named.length > limits.columns) {
    throw new InputError(`${path} has more than the limit of ${limits.columns} columns. Write one row per vote.`);
  }
  const columns = withoutStems(markRecords(named));
  const isHeader = first.columns ? undefined : headerTest(columns);
  const isTest = testResponseTest(columns);
  const checked = (rows: Rows): Rows => {
    if (first.separator) checkWidths(path, columns, rows);
    else for (const row of rows.cells) while (row.length < columns.length) row.push('');
    const data = without(rows, isHeader);
    const responses = without(data, isTest);
    table.testResponses += data.cells.length - responses.cells.length;
    return responses;
  };
  const { separator, countsFromZero } = first;
  const table = { path, columns, decimalComma: separator === ';', countsFromZero, testResponses: 0 };
  const sample = checked({ cells: first.cells.slice(start), numbers: first.numbers.slice(start) });
  async function* rows(): AsyncGenerator<Rows> {
    yield sample;
    for await (const batch of source) yield checked(batch);
  }
  const firstRow = sample.numbers[0];
  const plain = separator && firstRow && !encoding && !isTest ? { separator, firstRow, signal } : undefined;
  return Object.assign(table, { rows: rows(), sample: sample.cells, plain });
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
