import { InputError } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import { quote } from '../table/columns.js';
import type { TableHead } from '../table/table.js';
import type { Ballots } from './ballots.js';

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?)?$/;

/** A number, or an ISO 8601 time in milliseconds. A time without a zone is UTC, whatever the machine's zone. */
function parseTime(cell: string, decimalComma: boolean): number {
  const number = Number(cell || Number.NaN);
  if (!Number.isNaN(number)) return number;
  const [, day, time = '00:00', hours = '+00', minutes = '00'] = ISO.exec(cell) ?? [];
  return day ? Date.parse(`${day}T${time}${hours}:${minutes}`) : parseNumber(cell, decimalComma);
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
