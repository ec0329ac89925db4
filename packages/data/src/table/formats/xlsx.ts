import { readFile } from 'node:fs/promises';
import { InputError } from '@beliefspace/core';
import { unzipSync, zipSync } from 'fflate';
import readWorkbook, { type Sheet } from 'read-excel-file/node';
import { limits } from '../../limits.js';
import { toCell } from '../cells.js';
import { columnKey, quote, quoteSome } from '../columns.js';
import { countExpected, HEADER_SEARCH_ROWS } from '../header.js';
import type { SourceRows, TableOptions } from '../table.js';
import { inBatches } from './batches.js';

/** The rows times the columns that a sheet's filled cells span. The library allocates them all. */
function spannedCells(xml: Uint8Array): number {
  let [rows, columns] = [0, 0];
  const text = Buffer.from(xml.buffer, xml.byteOffset, xml.length).toString('latin1');
  for (const [, letters, digits] of text.matchAll(/ r=["']([A-Z]+)(\d+)["'][^<>/]*>/g)) {
    let column = 0;
    for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
    columns = Math.max(columns, column);
    rows = Math.max(rows, Number(digits));
  }
  return rows * columns;
}

/** The workbook without compression, so that the library cannot unpack more than was checked here. */
function withinLimits(path: string, packed: Uint8Array): Uint8Array {
  const isRead = (name: string): boolean => /\.xml(\.rels)?$/.test(name);
  let size = 0;
  unzipSync(packed, {
    filter: ({ name, originalSize }) => {
      if (isRead(name)) size += originalSize;
      return false;
    },
  });
  if (size > limits.unpackedBytes) {
    throw new InputError(
      `${path} unpacks to ${size} bytes, and the limit is ${limits.unpackedBytes}. Save the sheet as CSV.`,
    );
  }
  const parts = unzipSync(packed, { filter: ({ name }) => isRead(name) });
  if (Object.values(parts).reduce((cells, xml) => cells + spannedCells(xml), 0) > limits.tableCells) {
    throw new InputError(
      `${path} spans more than the limit of ${limits.tableCells} cells. Delete stray cells far from the table.`,
    );
  }
  return zipSync(parts, { level: 0 });
}

function chooseSheet(path: string, sheets: Sheet[], { sheet: name, expect = [] }: TableOptions): Sheet | undefined {
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (name === undefined && filled.length <= 1) return filled[0];
  const hasWanted = ({ data }: Sheet): boolean =>
    data.slice(0, HEADER_SEARCH_ROWS).some((row) => countExpected(row.map(toCell), expect) === expect.length);
  const found =
    name === undefined ? filled.filter(hasWanted) : sheets.filter(({ sheet }) => columnKey(sheet) === columnKey(name));
  if (found.length === 1) return found[0];
  const lead = name === undefined ? 'several sheets' : `no sheet ${quote(name)}`;
  throw new InputError(`${path} has ${lead}. Name one of ${quoteSome(filled.map(({ sheet }) => sheet))} with --sheet.`);
}

export async function* readXlsx(path: string, options: TableOptions): AsyncGenerator<SourceRows> {
  const sheets = await readWorkbook(withinLimits(path, await readFile(path)));
  const rows = chooseSheet(path, sheets, options)?.data ?? [];
  yield* inBatches(rows.length, 1, (index) => rows[index].map(toCell));
}
