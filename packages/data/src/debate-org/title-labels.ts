import { InputError, quote } from '@beliefspace/core';
import { blankCell, labelOf, requireColumn } from '../table/columns.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions } from '../table/table.js';
import { Spelling } from '../votes/spelling.js';

export interface TitleLabels {
  titles: string[];
  raters: number;
  /** For each title, how many raters say that it states a belief. */
  beliefCounts: number[];
}

const TITLE = ['title', 'statement'];
const LAYOUT = 'Give a column "title", and for each rater a column with yes or no in every row.';

/** A user's own labels of whether titles state a belief. Columns without any label, such as notes, are passed over. */
export async function readTitleLabels(path: string, options: FileOptions = {}): Promise<TitleLabels> {
  const table = await readTable(path, { ...options, expect: [TITLE] });
  const titles = table.columns[requireColumn(table, TITLE, LAYOUT)];
  const blank = titles.cells.indexOf('');
  if (blank >= 0) throw blankCell(table, table.rowNumbers[blank], titles);
  const spelling = new Spelling({ disagree: ['no', 'n', 'false', '0'], pass: [] });
  const raters = table.columns.flatMap((column) => {
    if (column === titles || /^(|id|index|row|no\.?|#)$/i.test(column.name)) return [];
    const labels = column.cells.map(spelling.reader(column).read);
    if (!labels.some((label) => typeof label === 'number')) return [];
    const stray = labels.findIndex((label) => typeof label !== 'number');
    if (stray < 0) return [labels];
    throw new InputError(
      `${path}, row ${table.rowNumbers[stray]}, column ${quote(column.name)}: ${quote(column.cells[stray])} is no label. ${LAYOUT}`,
    );
  });
  if (raters.length === 0) throw new InputError(`${path} holds no labels. ${LAYOUT}`);
  return {
    titles: titles.cells.map((cell) => labelOf(titles, cell).normalize()),
    raters: raters.length,
    beliefCounts: titles.cells.map((_, row) => raters.filter((labels) => labels[row] === 1).length),
  };
}
