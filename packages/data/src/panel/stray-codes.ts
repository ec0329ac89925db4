import { InputError, option, quote } from '@beliefspace/core';
import type { TextColumn, TextTable } from '../table/table.js';

/** The usual codes for no answer: 7, 8, 9, 77, 98, 999 and the like, and negative whole numbers. */
const CODE = /^(9*[6-9]|7+|8+|-\d+)$/;

/** The distinct answers, from low to high. */
export function distinctAnswers(answers: Float64Array): number[] {
  return [...new Set(answers)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
}

/** Usual codes stand apart beyond a gap of two of the scale's steps, and any other value beyond five times its length. */
function standApart(outer: number[], rest: number[]): boolean {
  if (rest.length < 2) return false;
  const [low, high] = [rest[0], rest[rest.length - 1]];
  const gap = Math.max(outer[0] - high, low - outer[outer.length - 1]);
  const usual = outer.every((value) => CODE.test(String(value)));
  return usual ? gap >= Math.max(2, (2 * (high - low)) / (rest.length - 1), (high - low) / 4) : gap > 5 * (high - low);
}

/** Where no range is declared, refuses values such as 99 or -9 that stand apart from the rest. */
export function refuseStrayCodes(table: TextTable, column: TextColumn, answers: Float64Array): void {
  const values = distinctAnswers(answers);
  if (values[0] === -values[values.length - 1]) return;
  const stray = [1, 2, 3, 4]
    .flatMap((count) => [
      { outer: values.slice(-count), rest: values.slice(0, -count) },
      { outer: values.slice(0, count), rest: values.slice(count) },
    ])
    .find(({ outer, rest }) => standApart(outer, rest));
  if (!stray) return;
  const { outer, rest } = stray;
  throw new InputError(
    `${table.path}, row ${table.rowNumbers[answers.indexOf(outer[0])]}: the answer ${outer[0]} to ${quote(column.name)} ` +
      `stands apart from the others (${rest[0]} to ${rest.at(-1)}). Remove the row if it holds totals. Else, in a study ` +
      'file (',
    option('study'),
    '), list the value under "missing", or give a range that holds it ("range" for an item, else "ranges").',
  );
}
