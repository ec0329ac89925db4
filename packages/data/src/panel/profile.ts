import { sum } from '@beliefspace/stats';
import { isBlank } from '../table/cells.js';
import { labelOf } from '../table/columns.js';
import type { TextColumn, TextTable } from '../table/table.js';
import { missingTest, offScaleTest, statedNumber } from './answers.js';
import { agreement } from './labels.js';
import { distinctAnswers, strayCodes } from './stray-codes.js';
import { type LabelledScale, labelledScale } from './value-labels.js';

/** What a column's cells are like. */
export interface Profile {
  column: TextColumn;
  /** What most of its answers are. Wordings are the common ones, such as "Strongly agree". */
  holds: 'nothing' | 'numbers' | 'wordings' | 'text';
  /** How often each answer was given, by its cell. */
  counts: Map<string, number>;
  answers: number;
  /** The cells that are read as no answer although the file does not declare them so, by their wording. */
  unanswered: string[];
  /** The distinct numbers from low to high, without the stray ones. */
  values: number[];
  stray: number[];
  /** Nearly all numbers are whole. A few may be imputed. */
  isWhole: boolean;
  labelled: LabelledScale;
}

export function profileColumn(table: TextTable, column: TextColumn): Profile {
  const counts = new Map<string, number>();
  for (const cell of column.cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const [isMissing, isOffScale] = [missingTest(table, column), offScaleTest(column)];
  const unanswered: string[] = [];
  const numbers: number[] = [];
  const tally = { numbers: 0, whole: 0, wordings: 0 };
  for (const [cell, count] of counts) {
    if (isMissing(cell) || isOffScale(cell)) {
      counts.delete(cell);
      if (!isBlank(labelOf(column, cell))) unanswered.push(labelOf(column, cell));
      continue;
    }
    const number = statedNumber(table, cell);
    numbers.push(number);
    if (!Number.isNaN(number)) tally.numbers += count;
    else if (cell.length < 40 && !Number.isNaN(agreement(cell))) tally.wordings += count;
    if (Number.isInteger(number)) tally.whole += count;
  }
  const answers = sum([...counts.values()]);
  const isReadable = tally.numbers + tally.wordings > answers / 2;
  const values = distinctAnswers(numbers);
  const stray = strayCodes(values);
  return {
    column,
    holds: answers === 0 ? 'nothing' : !isReadable ? 'text' : tally.wordings > tally.numbers ? 'wordings' : 'numbers',
    counts,
    answers,
    unanswered,
    values: values.filter((value) => !stray.includes(value)),
    stray,
    isWhole: tally.whole >= 0.75 * tally.numbers,
    labelled: labelledScale(column),
  };
}
