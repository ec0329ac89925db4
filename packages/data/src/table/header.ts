import { columnKey } from './columns.js';
import { qualtricsHeader } from './qualtrics.js';
import type { Column, SourceRows, TableOptions } from './table.js';

/** The header is sought among this many rows that are not blank. */
export const HEADER_SEARCH_ROWS = 60;

/** At least the rows among which the header is sought. The source stays open. */
export async function firstRows(source: AsyncGenerator<SourceRows>): Promise<SourceRows> {
  let first: SourceRows = { cells: [], numbers: [] };
  while (first.cells.length < HEADER_SEARCH_ROWS) {
    const { done, value } = await source.next();
    if (done) break;
    first = {
      ...first,
      ...value,
      cells: first.cells.concat(value.cells),
      numbers: first.numbers.concat(value.numbers),
    };
  }
  return first;
}

/** How many of the wanted columns this row names. */
export function countExpected(row: readonly string[], expect: TableOptions['expect'] = []): number {
  const keys = new Set(row.map(columnKey));
  return expect.filter((names) => names.some((name) => keys.has(columnKey(name)))).length;
}

/** Titles and export details fill few cells. Of the other rows, the header is the first to name most wanted columns. */
function findHeader(rows: readonly string[][], expect: TableOptions['expect']): number {
  // A heading that is merged over several columns counts once.
  const filled = rows.map((row) => row.filter((cell, column) => cell && cell !== row[column - 1]).length);
  const widest = Math.max(...filled);
  const scores = rows.map((row, index) => {
    const named = countExpected(row, expect);
    const cornerIsBlank = row[0] === '' && filled[index] === widest - 1;
    const isWide = filled[index] === widest || cornerIsBlank || filled[index] > Math.max(2, widest / 2);
    return isWide || named > 1 ? named : -1;
  });
  return scores.indexOf(Math.max(...scores));
}

/** The columns that the first rows name, and the position of the first row of data. */
export function readHeader(rows: readonly string[][], expect: TableOptions['expect']): [Column[], number] {
  const index = findHeader(rows, expect);
  const names = rows[index].slice(0, rows[index].findLastIndex(Boolean) + 1);
  const [columns, extra] = qualtricsHeader(names, rows[index + 1], rows[index + 2]);
  return [columns, index + 1 + extra];
}
