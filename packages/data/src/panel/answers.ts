import { InputError, quote } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import { labelOf } from '../table/columns.js';
import type { TableHead, TextColumn, TextTable } from '../table/table.js';
import { agreement, agreementScale, labelKey, numberInLabel, sideOf, withoutNumber } from './labels.js';
import { meansNoAnswer, meansUnsure } from './no-answer.js';
import type { StudyScale } from './study.js';
import { labelledScale } from './value-labels.js';

/** A column's scale, whose range may be unknown. */
export type Coding = Partial<StudyScale>;

/** Whether a cell holds no value: blank, declared missing, worded so, or one of the `codes`. */
export function missingTest(
  table: TextTable,
  column: TextColumn,
  codes: Coding['missing'] = [],
): (cell: string) => boolean {
  const key = (text: string): string | number => {
    const number = parseNumber(text, table.decimalComma);
    return Number.isNaN(number) ? labelKey(text) : number;
  };
  const keys = new Set(codes.map((code) => key(String(code))));
  return (cell) => {
    const label = labelOf(column, cell);
    if (isBlank(cell) || label === '' || (/\p{L}/u.test(label) && meansNoAnswer(withoutNumber(label)))) return true;
    return keys.size > 0 && (keys.has(key(cell)) || keys.has(key(label)));
  };
}

/** Whether a cell is beside the scale, as "Not sure" is. A code that only its place marks so yields to a given range. */
export function offScaleTest(column: TextColumn, [low, high]: readonly number[] = []): (cell: string) => boolean {
  if (!column.valueLabels) return (cell) => /^\p{L}/u.test(cell) && meansUnsure(withoutNumber(cell));
  const { unanswered, outside } = labelledScale(column);
  const codes = new Set([...unanswered, ...outside.filter((code) => !(code >= low && code <= high))]);
  return (cell) => codes.has(Number(cell));
}

/** The number that a cell states, or NaN. */
export function statedNumber({ decimalComma }: TableHead, cell: string): number {
  const number = parseNumber(cell.replace(/\s*%$/, ''), decimalComma);
  return Number.isNaN(number) ? numberInLabel(cell) : number;
}

/** The common wordings among a column's cells. */
export function wordingsOf({ cells }: Pick<TextColumn, 'cells'>): string[] {
  const wordings = new Set<string>();
  for (const cell of cells) if (cell >= 'A' && wordings.size < 1000) wordings.add(cell);
  return [...wordings].filter((cell) => !Number.isNaN(agreement(cell)));
}

/** The scale of one column's wordings together with those of others that have its sides, as Yes and No do not with Agree. */
export function sharedScale(own: readonly string[], others: readonly (readonly string[])[]): number[] {
  const side = sideOf(own);
  return agreementScale([...own, ...others.filter((other) => !side || sideOf(other) === side).flat()]);
}

/** Gives the number of a wording that the study lists, or undefined. */
function listedReader({ labels = {}, range }: Coding): (wording: string) => number | undefined {
  const [low, high] = range ?? [1, Object.keys(labels).length];
  const pairs = Array.isArray(labels)
    ? labels.map((label, i) => [label, low + (i * (high - low)) / (labels.length - 1)] as const)
    : Object.entries(labels);
  const numbers = new Map(pairs.map(([label, number]) => [labelKey(label), number]));
  return (wording) => (numbers.size > 0 ? numbers.get(labelKey(wording)) : undefined);
}

/** Gives the number of a common wording, or undefined. Its column, alone or with `alike` ones, must fill the range. */
function wordReader(
  column: TextColumn,
  { range }: Coding,
  alike: () => string[][],
): (cell: string) => number | undefined {
  const fitted = (steps: number[]): number[] | undefined => {
    const points = range ? range[1] - range[0] + 1 : steps.length;
    const whole = steps.length === points - 1 && !steps.includes(0) ? [...steps, 0].sort((a, b) => a - b) : steps;
    return whole.length === points ? whole : undefined;
  };
  let scale: number[] | undefined;
  return (cell) => {
    if (cell < 'A' || Number.isNaN(agreement(cell))) return undefined;
    if (!scale) {
      const own = wordingsOf(column);
      scale = fitted(sharedScale(own, alike())) ?? fitted(agreementScale(own));
    }
    return scale && (range?.[0] ?? 1) + scale.indexOf(agreement(cell));
  };
}

/** A column's answers as recorded numbers, NaN where missing. `alike` gives the wordings of columns on the same scale. */
export function readAnswers(
  table: TextTable,
  column: TextColumn,
  coding: Coding,
  alike: () => string[][] = () => [],
): Float64Array {
  const isMissing = missingTest(table, column, coding.missing);
  const isOffScale = offScaleTest(column, coding.range);
  const listed = listedReader(coding);
  const worded = coding.labels ? undefined : wordReader(column, coding, alike);
  const [low, high] = coding.range ?? [-1e100, 1e100];
  const read = (cell: string, row: number): number => {
    const known = listed(labelOf(column, cell)) ?? listed(cell);
    if (isMissing(cell) || (known === undefined && isOffScale(cell))) return Number.NaN;
    const value = known ?? worded?.(cell) ?? statedNumber(table, cell);
    if (value >= low && value <= high) return value;
    const problem = Number.isNaN(value)
      ? 'is neither a number nor a known point of its scale. List the wordings in order under "labels" in the study file'
      : `is outside its range of ${low} to ${high}. Correct the cell or the "range" in the study file`;
    throw new InputError(
      `${table.path}, row ${table.rowNumbers[row]}: the answer ${quote(cell)} to ${quote(column.name)} ${problem}, ` +
        'or put it under "missing" there if it means no answer.',
    );
  };
  const known = new Map<string, number>();
  const answers = new Float64Array(column.cells.length);
  column.cells.forEach((cell, row) => {
    let value = known.get(cell);
    if (value === undefined) {
      value = read(cell, row);
      if (known.size < 1000) known.set(cell, value);
    }
    answers[row] = value;
  });
  return answers;
}
