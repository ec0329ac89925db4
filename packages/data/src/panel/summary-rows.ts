import { InputError, quote } from '@beliefspace/core';
import { mean, sum } from '@beliefspace/stats';
import type { TextColumn, TextTable } from '../table/table.js';
import { statedNumber } from './answers.js';

const HEADING = new RegExp(
  '^((grand|overall|column) )?(average|avg|mean|median|total|totals|sum|std|sd|stdev|std\\. dev(iation|\\.)?|standard deviation|' +
    'mittelwert|durchschnitt|summe|gesamt|moyenne|somme|promedio|média|gemiddelde|totaal|平均|合计|合計)( score)?:?$',
  'i',
);

/** Spreadsheets put such rows above or below the answers. */
const EDGE_ROWS = 8;

/** Whether the cell in `row` is the mean or the sum of the other rows, to its own decimals. Undefined if it could be by chance. */
function summarizes(table: TextTable, { cells }: TextColumn, row: number): boolean | undefined {
  const value = statedNumber(table, cells[row]);
  if (Number.isNaN(value)) return undefined;
  const others = cells.map((cell, at) => (at === row ? Number.NaN : statedNumber(table, cell))).filter(Number.isFinite);
  const rounding = 0.51 * 10 ** -Math.min(9, /[.,](\d+)/.exec(cells[row])?.[1].length ?? 0);
  const isMatch = [mean(others), sum(others)].some((summary) => Math.abs(value - summary) <= rounding);
  return isMatch && (others.length < 5 || others.includes(value)) ? undefined : isMatch;
}

/** Refuses a row of averages or totals, known by its heading or by its numbers. */
export function refuseSummaryRows(table: TextTable): void {
  const { columns, rowNumbers } = table;
  const last = rowNumbers.length - 1;
  const edge = [...rowNumbers.keys()].filter((row) => row < EDGE_ROWS || row > last - EDGE_ROWS);
  const headingOf = (row: number): string => {
    const { cells = [] } = columns.find((column) => column.cells[row]) ?? {};
    return HEADING.test(cells[row]) && cells.indexOf(cells[row]) === cells.lastIndexOf(cells[row]) ? cells[row] : '';
  };
  // A cell that another row has too is an answer, which spares nearly all columns the arithmetic.
  const unique = columns.filter(({ cells }) => cells.indexOf(cells[last]) === last).slice(0, 8);
  const verdicts = unique.length < 2 ? [] : unique.map((column) => summarizes(table, column, last));
  const isComputed = verdicts.filter(Boolean).length >= Math.max(2, unique.length / 2);
  const row = edge.find(headingOf) ?? (isComputed ? last : undefined);
  if (row === undefined) return;
  const heading = headingOf(row) && ` (${quote(headingOf(row))})`;
  throw new InputError(
    `${table.path}, row ${rowNumbers[row]}${heading} holds averages or totals, and is no person. Remove it.`,
  );
}
