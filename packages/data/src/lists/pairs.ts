import { assertStatementLength } from '../limits.js';
import { blankCell, labelOf, requireColumn } from '../table/columns.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions } from '../table/table.js';
import { COLUMN_NAMES } from '../votes/column-names.js';

export interface Pairs {
  person: string[];
  statement: string[];
}

/** A table of `person,statement`, in the order of its rows. Match the statements with `statementIdentity`. */
export async function readPairs(path: string, options: FileOptions = {}): Promise<Pairs> {
  const expect = [COLUMN_NAMES.person, COLUMN_NAMES.statement];
  const table = await readTable(path, { ...options, expect });
  const [person, statement] = expect.map((names) => {
    const column = table.columns[requireColumn(table, names, 'Give the columns person and statement.')];
    return column.cells.map((cell, row) => {
      const text = names === COLUMN_NAMES.person ? cell : labelOf(column, cell);
      if (!text) throw blankCell(table, table.rowNumbers[row], column);
      assertStatementLength(text, `${path}, row ${table.rowNumbers[row]}`);
      return text.normalize();
    });
  });
  return { person, statement };
}
