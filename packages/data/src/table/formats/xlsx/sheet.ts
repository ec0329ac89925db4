import { InputError } from '@beliefspace/core';
import { limits } from '../../../limits.js';
import { toCell } from '../../cells.js';
import type { SourceRows } from '../../table.js';
import { columnOf, mergeFiller } from './merges.js';
import { textGatherer, type Workbook } from './workbook.js';

const DAY = 86_400_000;

function cellText(
  { sharedTexts, styles, epoch }: Workbook,
  value: string,
  { t: type = 'n', s: style }: Record<string, string>,
): string {
  if (value === '') return '';
  if (type === 'b') return String(value === '1');
  if (type === 's') {
    if (!(value in sharedTexts)) throw new Error(`it lacks shared text ${value}`);
    return sharedTexts[Number(value)];
  }
  if (type !== 'n') return value;
  const { isDate, isPercent, digits } = styles[Number(style)] ?? {};
  if (isDate) {
    // Excel counts a 29 February 1900, which never was.
    const days = Number(value) + Number(epoch < Date.UTC(1900, 0) && Number(value) < 61);
    return toCell(new Date(epoch + Math.round(days * DAY)));
  }
  if (isPercent) return `${Number((100 * Number(value)).toPrecision(15))}%`;
  // A whole number keeps its digits, which may be more than a double holds.
  return /^\d+$/.test(value) ? value.padStart(digits, '0') : toCell(Number(value));
}

/** A sheet's rows that hold something, each as far as its last value. A `glance` heeds no merges and no formulas. */
export async function* readSheet(
  path: string,
  workbook: Workbook,
  part: string,
  glance = false,
): AsyncGenerator<SourceRows> {
  const gatherer = textGatherer();
  const fillMerges = glance ? undefined : await mergeFiller(workbook.archive, part);
  let hasFormula = false;
  let batch: SourceRows = { cells: [], numbers: [] };
  let row: string[] = [];
  let cell: Record<string, string> = {};
  let [number, column, cellCount] = [0, -1, 0];
  const open = (tag: string, attributes: Record<string, string>): void => {
    if (tag === 'c') {
      cell = attributes;
      hasFormula = false;
      column = cell.r ? columnOf(cell.r) : column + 1;
    } else if (tag === 'row') [row, column, number] = [[], -1, Number(attributes.r) || number + 1];
    else if (tag === 'f') hasFormula = true;
    else gatherer.open(tag, attributes);
  };
  const close = (tag: string): void => {
    if (tag === 'c') {
      const value = gatherer.take();
      // openpyxl stores no value with a formula, and XlsxWriter stores 0.
      if (hasFormula && !glance && (value === '' ? cell.t !== 'str' : value === '0' && workbook.awaitsCalculation)) {
        throw new InputError(
          `${path}, row ${number}: the formula in column ${column + 1} has no stored value, as no spreadsheet has ` +
            'calculated it. Open the file in Excel or LibreOffice, and save it.',
        );
      }
      const text = cellText(workbook, value, cell);
      if (!text) return;
      while (row.length < column) row.push('');
      row[column] = text;
    } else if (tag === 'row') {
      fillMerges?.(row, number);
      if (row.length === 0) return;
      cellCount += row.length;
      if (cellCount > limits.tableCells) {
        throw new InputError(
          `${path} spans more than the limit of ${limits.tableCells} cells. Delete cells far from the table.`,
        );
      }
      batch.cells.push(row);
      batch.numbers.push(number);
    } else gatherer.close(tag);
  };
  for await (const _ of workbook.archive.stream(part, { open, close, text: gatherer.text })) {
    yield batch;
    batch = { cells: [], numbers: [] };
  }
}
