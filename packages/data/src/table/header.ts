import { columnKey } from './columns.js';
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
  const filled = rows.map((row) => row.filter(Boolean).length);
  const widest = Math.max(...filled);
  const scores = rows.map((row, index) => {
    const named = countExpected(row, expect);
    const cornerIsBlank = row[0] === '' && filled[index] === widest - 1;
    const isWide = filled[index] === widest || cornerIsBlank || filled[index] > Math.max(2, widest / 2);
    return isWide || named > 1 ? named : -1;
  });
  return scores.indexOf(Math.max(...scores));
}

/** Qualtrics puts each question's wording below its name, and in CSV a row of import ids below that. */
function qualtricsRows([names, labels, ids]: readonly (string[] | undefined)[]): number {
  if (!names || !labels) return 0;
  const isIds = (row?: string[]): boolean => row?.some((cell) => /^\{["']ImportId["']/.test(cell)) ?? false;
  if (isIds(ids)) return 2;
  if (names[0] === 'V1' && columnKey(labels[0]) === 'responseid') return 1;
  const keys = names.map(columnKey);
  return keys.includes('responseid') && /^\D{5,}$/.test(labels[keys.indexOf('startdate')] ?? '') ? 1 : 0;
}

/** The columns that the first rows name, and the position of the first row of data. */
export function readHeader(rows: readonly string[][], expect: TableOptions['expect']): [Column[], number] {
  const index = findHeader(rows, expect);
  const extra = qualtricsRows(rows.slice(index, index + 3));
  const names = rows[index].slice(0, rows[index].findLastIndex(Boolean) + 1);
  const columns = names.map((name, column): Column => {
    const label = extra ? rows[index + 1][column] : undefined;
    if (!label) return { name };
    // The legacy export calls its own columns V1, V2, ... and gives their names in the second row.
    return /^V\d+$/.test(name) && names[0] === 'V1' ? { name: label } : { name, label };
  });
  return [columns, index + 1 + extra];
}
