import { InputError } from '@beliefspace/core';
import { limits } from '../limits.js';
import { withTable } from './open-table.js';
import type { TableOptions, TextColumn, TextTable } from './table.js';

/**
 * Reads a table of any format into memory, as text in composed Unicode form. Title rows, blank rows and Qualtrics's
 * extra header rows are left out. For more than a few million rows, stream them with `withTable`.
 */
export function readTable(path: string, options: TableOptions = {}): Promise<TextTable> {
  return withTable(path, options, async (table) => {
    const columns = table.columns.map((column): TextColumn => ({ ...column, cells: [] }));
    const rowNumbers: number[] = [];
    for await (const { cells, numbers } of table.rows) {
      for (const number of numbers) rowNumbers.push(number);
      if (rowNumbers.length * columns.length > limits.tableCells) {
        throw new InputError(`${path} has more than the limit of ${limits.tableCells} cells. Remove unused columns.`);
      }
      for (const row of cells) for (let at = 0; at < columns.length; at++) columns[at].cells.push(row[at].normalize());
    }
    const { decimalComma, testResponses } = table;
    if (rowNumbers.length > 0) return { path, columns, decimalComma, rowNumbers, testResponses };
    const held = testResponses > 0 ? 'only previews, tests and spam' : 'a header and no rows';
    throw new InputError(`${path} has ${held}. Export the table again.`);
  });
}
