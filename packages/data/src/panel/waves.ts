import { InputError, quoteSome } from '@beliefspace/core';
import { parseNumber } from '../table/cells.js';
import { labelKey } from './labels.js';

/** What makes two labels one wave: `Wave 2`, `w2`, `2` and `2.0` have one key. */
export function waveKey(label: string | number): string {
  const text = labelKey(String(label)).replace(/^(w|t|wave|time)[ .-]?(?=\d)/, '');
  const number = parseNumber(text, true);
  return Number.isNaN(number) ? text : String(number);
}

const STAGES = [
  /^(baseline|first)$/,
  /^(pre(.?test)?|before)$/,
  /^(mid(line)?|second)$/,
  /^(post(.?test)?|after|third)$/,
  /^(follow.?up|endline|fourth)$/,
];
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const day = (year: number, month: number, date: number): number =>
  new Date(Date.UTC(year, month - 1, date)).getUTCMonth() === month - 1 ? (year * 12 + month) * 31 + date : Number.NaN;

/** A date of three numbers, given the places of the year, month and day among them. */
const numericDate =
  (pattern: RegExp, [year, month, date]: number[]) =>
  (key: string): number => {
    const parts = pattern.exec(key)?.map(Number);
    return parts ? day(parts[year], parts[month], parts[date]) : Number.NaN;
  };

function wordedDate(key: string): number {
  const month = MONTHS.findIndex((name) => new RegExp(`\\b${name}`).test(key)) + 1;
  return day(Number(/\b\d{4}\b/.exec(key)?.[0]), month, Number(/\b\d\d?\b/.exec(key)?.[0] ?? 1));
}

const DAY_MONTH = /^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)$/;

/** Ways to put a wave on a line, each giving NaN for a label that it cannot read. */
const READINGS: ((key: string) => number)[] = [
  Number,
  numericDate(/^(\d{4})[./-](\d\d?)[./-](\d\d?)(?:[ t][\d:.z+-]+)?$/, [1, 2, 3]),
  numericDate(DAY_MONTH, [3, 2, 1]),
  numericDate(DAY_MONTH, [3, 1, 2]),
  wordedDate,
  (key) => STAGES.findIndex((stage) => stage.test(key)) + 1 || Number.NaN,
];

/** Labels such as `round 2`, `round 10`, `2a` or `2020-q1`, whose first number is the one that counts. */
function areNumbered(keys: readonly string[]): boolean {
  const stems = keys.map(
    (key) => /^(\D*)(?:\d+[a-z]?|\d{4}[ -]?[qhm]?\d\d?)$/.exec(key)?.[1] ?? /^\d+( \D+?)s?$/.exec(key)?.[1],
  );
  return stems.every((stem) => stem !== undefined && stem === stems[0]);
}

/** Sorts the keys of waves into their true order. Throws where that is unknown or could be one of two. */
export function orderWaves(keys: readonly string[], path: string): string[] {
  if (keys.length === 1) return [...keys];
  const orders = READINGS.filter((read) => new Set(keys.map(read).filter(Number.isFinite)).size === keys.length).map(
    (read) => keys.toSorted((a, b) => read(a) - read(b)),
  );
  if (orders.length === 0 && areNumbered(keys))
    return keys.toSorted(new Intl.Collator('en', { numeric: true }).compare);
  if (new Set(orders.map((order) => order.join('\n'))).size === 1) return orders[0];
  const cause =
    orders.length > 0 ? 'depends on whether the day or the month comes first' : 'is not clear from their names';
  throw new InputError(
    `${path}: the order of the waves ${quoteSome(keys)} ${cause}. List them in order under "waves" in the study file.`,
  );
}
