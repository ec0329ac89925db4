import { InputError, option, quote, quoteSome } from '@beliefspace/core';
import { columnKey } from '../../columns.js';
import { countExpected, firstRows, HEADER_SEARCH_ROWS } from '../../header.js';
import type { SourceRows, TableOptions } from '../../table.js';
import { readSheet } from './sheet.js';
import { openWorkbook, type Workbook } from './workbook.js';

/** The only sheet that holds anything, or else those that name all the wanted columns. */
async function likelySheets(
  path: string,
  workbook: Workbook,
  { expect = [] }: TableOptions,
): Promise<Workbook['sheets']> {
  const filled: Workbook['sheets'] = [];
  const fitting: Workbook['sheets'] = [];
  for (const sheet of workbook.sheets) {
    const source = readSheet(path, workbook, sheet.part, true);
    const rows = (await firstRows(source)).cells.slice(0, HEADER_SEARCH_ROWS);
    await source.return(undefined);
    if (rows.length > 0) filled.push(sheet);
    if (rows.some((row) => countExpected(row, expect) === expect.length)) fitting.push(sheet);
  }
  if (filled.length === 0) return workbook.sheets.slice(0, 1);
  return filled.length === 1 ? filled : fitting;
}

/** One sheet of an xlsx workbook, streamed. */
export async function* readXlsx(path: string, options: TableOptions): AsyncGenerator<SourceRows> {
  const workbook = await openWorkbook(path);
  const { sheet: wanted } = options;
  const found =
    wanted === undefined
      ? await likelySheets(path, workbook, options)
      : workbook.sheets.filter(({ name }) => columnKey(name) === columnKey(wanted));
  if (found.length !== 1) {
    const fault = wanted === undefined ? 'several sheets' : `no sheet ${quote(wanted)}`;
    throw new InputError(
      `${path} has ${fault}. Name one of ${quoteSome(workbook.sheets.map(({ name }) => name))} with `,
      option('sheet'),
      '.',
    );
  }
  yield* readSheet(path, workbook, found[0].part);
}
