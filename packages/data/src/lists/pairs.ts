import { assertStatementLength } from '../limits.js';
import { blankCell, findColumn, labelOf, requireColumn } from '../table/columns.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions } from '../table/table.js';
import { refuseFileOptions } from '../unused-options.js';
import { COLUMN_NAMES } from '../votes/column-names.js';
import { authorId } from '../votes/identity.js';

export interface Pairs {
  person: string[];
  statement: string[];
  /** Where the table has a column `author`: the id of whoever wrote each statement, if that is known. */
  author?: (string | undefined)[];
}

/** A table of `person,statement`, in the order of its rows. Match the statements with `statementIdentity`. */
export async function readPairs(path: string, options: FileOptions = {}): Promise<Pairs> {
  await refuseFileOptions({ sheet: options.sheet }, path);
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
  const authors = table.columns[findColumn(table, COLUMN_NAMES.author)];
  if (!authors) return { person, statement };
  const people = new Set(person);
  return {
    person,
    statement,
    author: authors.cells.map((cell) => authorId(cell, (id) => people.has(id)) || undefined),
  };
}
