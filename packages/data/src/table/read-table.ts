import { InputError, option } from '@beliefspace/core';
import { limits } from '../limits.js';
import { withTable } from './open-table.js';
import type { TableOptions, TextColumn, TextTable } from './table.js';

/**
 * Reads a table of any format into memory, as text in composed Unicode form. Title rows, blank rows and Qualtrics's
 * extra header rows are left out. For more than a few million rows, stream them with `withTable`. Of a table
 * beyond the limit on cells, only the columns that are needed stay.
 */
export function readTable(
  path: string,
  options: TableOptions = {},
  isNeeded = (_name: string): boolean => true,
): Promise<TextTable> {
  return withTable(path, options, async (table) => {
    const all = table.columns.map((column): TextColumn => ({ ...column, cells: [] }));
    let kept = [...all.keys()];
    const rowNumbers: number[] = [];
    for await (const { cells, numbers } of table.rows) {
      for (const number of numbers) rowNumbers.push(number);
      const isTooLarge = (): boolean => rowNumbers.length * kept.length > limits.tableCells;
      if (isTooLarge()) kept = kept.filter((at) => isNeeded(all[at].name));
      if (isTooLarge()) {
        throw new InputError(
          `${path} has more than the limit of ${limits.tableCells} cells. Remove unused columns, or name a panel's `,
          option('items'),
          '.',
        );
      }
      for (const row of cells) for (const at of kept) all[at].cells.push(row[at].normalize());
    }
    const columns = kept.map((at) => all[at]);
    const { decimalComma, testResponses } = table;
    if (rowNumbers.length > 0) return { path, columns, decimalComma, rowNumbers, testResponses };
    const held = testResponses > 0 ? 'only previews, tests and spam' : 'a header and no rows';
    throw new InputError(`${path} has ${held}. Export the table again.`);
  });
}
