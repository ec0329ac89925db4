import { InputError } from '@beliefspace/core';
import { limits } from '../../../limits.js';
import { toCell } from '../../cells.js';
import type { SourceRows } from '../../table.js';
import { textGatherer, type Workbook } from './workbook.js';

const DAY = 86_400_000;

/** 0 for `A7`, 26 for `AA7`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; at < 3 && reference.charCodeAt(at) > 64; at++) column = 26 * column + reference.charCodeAt(at) - 64;
  return column - 1;
}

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
  const { isDate, digits } = styles[Number(style)] ?? {};
  if (isDate) return toCell(new Date(epoch + Math.round(Number(value) * DAY)));
  // A whole number keeps its digits, which may be more than a double holds.
  return /^\d+$/.test(value) ? value.padStart(digits, '0') : toCell(Number(value));
}

/** A sheet's rows that hold something, each as far as its last value. */
export async function* readSheet(path: string, workbook: Workbook, part: string): AsyncGenerator<SourceRows> {
  const gatherer = textGatherer();
  let batch: SourceRows = { cells: [], numbers: [] };
  let row: string[] = [];
  let cell: Record<string, string> = {};
  let [number, column, cellCount] = [0, -1, 0];
  const open = (tag: string, attributes: Record<string, string>): void => {
    if (tag === 'c') {
      cell = attributes;
      column = cell.r ? columnOf(cell.r) : column + 1;
    } else if (tag === 'row') [row, column, number] = [[], -1, Number(attributes.r) || number + 1];
    else gatherer.open(tag, attributes);
  };
  const close = (tag: string): void => {
    if (tag === 'c') {
      const text = cellText(workbook, gatherer.take(), cell);
      if (!text) return;
      while (row.length < column) row.push('');
      row[column] = text;
    } else if (tag === 'row' && row.length > 0) {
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
