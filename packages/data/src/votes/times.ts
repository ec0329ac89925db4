import { InputError, quote } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import type { TableStream } from '../table/table.js';
import type { Ballots } from './ballots.js';

const YEAR_FIRST = /^(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<day>\d\d?)/;
const DOTTED = /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/;
const DAY_FIRST = /^(?<day>\d\d?)[-/](?<month>\d\d?)[-/](?<year>\d{4})/;
const MONTH_FIRST = /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4})/;
const CLOCK =
  /^(?:[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s?(?:([AP])M ?)?(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?)?$/i;

/** The forms of date that these cells may have. `01/02/2024` is read only where a day above 12 settles the order. */
function dateForms(cells: readonly string[]): RegExp[] {
  const shown = [DAY_FIRST, MONTH_FIRST].filter((form) =>
    cells.some((cell) => Number(form.exec(cell)?.groups?.day) > 12),
  );
  return [YEAR_FIRST, DOTTED, ...(shown.length === 1 ? shown : [])];
}

/** In milliseconds, or NaN. A time without a zone is UTC, whatever the machine's zone. */
function parseDate(cell: string, forms: readonly RegExp[]): number {
  for (const form of forms) {
    const date = form.exec(cell);
    const clock = date && CLOCK.exec(cell.slice(date[0].length));
    if (!clock || !date.groups) continue;
    const { year, month, day } = date.groups;
    const [, hour = 0, minute = 0, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = clock;
    // `Date.UTC` would roll the 45th of February into March.
    const isDay = new Date(Date.UTC(+year, +month - 1, +day)).getUTCMonth() === +month - 1;
    if (!isDay || +hour > (half ? 12 : 24) || +minute > 59 || +second >= 61) continue;
    const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
    const zone = (sign === '-' ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
    return Date.UTC(+year, +month - 1, +day, hours, +minute - zone) + 1000 * +second;
  }
  return Number.NaN;
}

/** Reads the times in this column's cells. NaN where there is none. */
export function timeReader(
  table: TableStream,
  column: number,
  ballots: Ballots,
): (cell: string | number, number: number) => number {
  if (column < 0) return () => Number.NaN;
  const forms = dateForms(table.sample.map((row) => row[column]));
  return (cell, number) => {
    if (typeof cell === 'number') return cell;
    let time = Number(cell || Number.NaN);
    if (Number.isNaN(time)) time = parseDate(cell, forms);
    if (Number.isNaN(time)) time = parseNumber(cell, table.decimalComma);
    if (Number.isNaN(time) && !ballots.unreadableTime && !isBlank(cell)) {
      ballots.unreadableTime = new InputError(
        `${table.path}, row ${number}: the time ${quote(cell)} cannot be put in order, and some people changed ` +
          `their vote. Write ${quote(table.columns[column].name)} as numbers or as 2024-01-31 18:05:00.`,
      );
    }
    return time;
  };
}
