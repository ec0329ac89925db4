import { InputError } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import { quote } from '../table/columns.js';
import type { TableHead } from '../table/table.js';
import type { Ballots } from './ballots.js';

const DATE = /^(?:(\d{4})[-/](\d\d?)[-/](\d\d?)|(\d\d?)\.(\d\d?)\.(\d{4}))/;
const CLOCK = /^(?:[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)?$/;

/**
 * A number, or in milliseconds a time whose date is year first, or day first with dots. `01/02/2024` is ambiguous.
 * A time without a zone is UTC, whatever the machine's zone.
 */
function parseTime(cell: string, decimalComma: boolean): number {
  const number = Number(cell || Number.NaN);
  if (!Number.isNaN(number)) return number;
  const date = DATE.exec(cell);
  const clock = date && CLOCK.exec(cell.slice(date[0].length));
  if (!clock) return parseNumber(cell, decimalComma);
  const [year, month, day] = date[1] ? date.slice(1, 4) : date.slice(4).reverse();
  const [, hour = 0, minute = 0, second = 0, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  const zone = (sign === '-' ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
  return Date.UTC(+year, +month - 1, +day, +hour, +minute - zone) + 1000 * +second;
}

/** Reads a row's time from this column, or NaN if the column is -1. */
export function timeReader(
  table: TableHead,
  column: number,
  ballots: Ballots,
): (row: string[], number: number) => number {
  if (column < 0) return () => Number.NaN;
  return (row, number) => {
    const time = parseTime(row[column], table.decimalComma);
    if (Number.isNaN(time) && !ballots.unreadableTime && !isBlank(row[column])) {
      ballots.unreadableTime = new InputError(
        `${table.path}, row ${number}: the time ${quote(row[column])} cannot be put in order, and some people changed ` +
          `their vote. Write ${quote(table.columns[column].name)} as numbers or as 2024-01-31 18:05:00.`,
      );
    }
    return time;
  };
}
