import { InputError, quote } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import { labelOf } from '../table/columns.js';
import type { TextColumn, TextTable } from '../table/table.js';
import { agreement, agreementScale, labelKey, meansNoAnswer, numberInLabel } from './labels.js';
import type { StudyScale } from './study.js';

/** A column's scale, whose range may be unknown. */
export type Coding = Partial<StudyScale>;

/** Whether a cell holds no answer: blank, declared missing, worded so, or one of the `codes`. */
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
    return isBlank(cell) || label === '' || meansNoAnswer(label) || (keys.size > 0 && keys.has(key(cell)));
  };
}

/** The number that a cell states, or NaN. */
export function statedNumber({ decimalComma }: TextTable, cell: string): number {
  const number = parseNumber(cell.replace(/\s*%$/, ''), decimalComma);
  return Number.isNaN(number) ? numberInLabel(cell) : number;
}

/** The agree-disagree scale of some columns. They are read together, since one of them may never show every wording. */
export function sharedScale(columns: readonly TextColumn[]): number[] {
  const wordings = new Set<string>();
  for (const { cells } of columns)
    for (const cell of cells) if (cell >= 'A' && wordings.size < 1000) wordings.add(cell);
  return agreementScale(wordings);
}

/** Gives the number of a worded answer, or undefined. Common wordings must fill the range exactly. */
function wordReader({ labels, range }: Coding, scale: () => number[]): (cell: string) => number | undefined {
  if (labels) {
    const [low, high] = range ?? [1, Object.keys(labels).length];
    const pairs = Array.isArray(labels)
      ? labels.map((label, i) => [label, low + (i * (high - low)) / (labels.length - 1)] as const)
      : Object.entries(labels);
    const numbers = new Map(pairs.map(([label, number]) => [labelKey(label), number]));
    return (cell) => numbers.get(labelKey(cell));
  }
  return (cell) => {
    if (Number.isNaN(agreement(cell))) return undefined;
    let steps = scale();
    const [low, high] = range ?? [1, steps.length];
    if (steps.length === high - low && !steps.includes(0)) steps = [...steps, 0].sort((a, b) => a - b);
    return steps.length === high - low + 1 ? low + steps.indexOf(agreement(cell)) : undefined;
  };
}

/** A column's answers as recorded numbers, NaN where missing. `scale` gives the scale of common wordings. */
export function readAnswers(table: TextTable, column: TextColumn, coding: Coding, scale: () => number[]): Float64Array {
  const isMissing = missingTest(table, column, coding.missing);
  const worded = wordReader(coding, scale);
  const [low, high] = coding.range ?? [-1e100, 1e100];
  const read = (cell: string, row: number): number => {
    if (isMissing(cell)) return Number.NaN;
    const value = worded(cell) ?? statedNumber(table, cell);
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
