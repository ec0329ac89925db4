import { InputError, option, quote } from '@beliefspace/core';
import type { TextColumn, TextTable } from '../table/table.js';

/** The usual codes for no answer: 7, 8, 9, 77, 98, 999 and the like, and negative whole numbers. */
export const isUsualCode = (value: number): boolean => /^(9*[6-9]|9+\d|7+|8+|6+|-\d+)$/.test(String(value));

/** The distinct answers, from low to high. */
export function distinctAnswers(answers: Iterable<number>): number[] {
  return [...new Set(answers)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
}

/** Usual codes stand apart beyond a gap of two of the scale's steps, and any other value beyond five times its length. */
function standApart(outer: number[], rest: number[]): boolean {
  if (rest.length < 2) return false;
  const [low, high] = [rest[0], rest[rest.length - 1]];
  const gap = Math.max(outer[0] - high, low - outer[outer.length - 1]);
  const usual = outer.every(isUsualCode);
  return usual ? gap >= Math.max(2, (2 * (high - low)) / (rest.length - 1), (high - low) / 4) : gap > 5 * (high - low);
}

/** Those of the distinct answers, such as 99 or -9, that stand apart from the rest. */
export function strayCodes(values: number[]): number[] {
  if (values[0] === -values[values.length - 1]) return [];
  const stray = [1, 2, 3, 4]
    .flatMap((count) => [
      { outer: values.slice(-count), rest: values.slice(0, -count) },
      { outer: values.slice(0, count), rest: values.slice(count) },
    ])
    .find(({ outer, rest }) => standApart(outer, rest));
  return stray ? [...stray.outer, ...strayCodes(stray.rest)] : [];
}

/** Where no range is declared, refuses the `stray` values among a column's answers. */
export function refuseStrayCodes(
  table: TextTable,
  column: TextColumn,
  answers: Float64Array,
  stray = strayCodes(distinctAnswers(answers)),
): void {
  if (stray.length === 0) return;
  const rest = distinctAnswers(answers).filter((value) => !stray.includes(value));
  throw new InputError(
    `${table.path}, row ${table.rowNumbers[answers.indexOf(stray[0])]}: the answer ${stray[0]} to ${quote(column.name)} ` +
      `stands apart from the others (${rest[0]} to ${rest.at(-1)}). In a study file (`,
    option('study'),
    '), list the value under "missing", or give a range that holds it ("range" for an item, else "ranges").',
  );
}
