import { InputError, option, quote, quoteSome } from '@beliefspace/core';
import { columnKey, findColumn, labelOf } from '../table/columns.js';
import type { TextColumn } from '../table/table.js';
import { missingTest, readAnswers, sharedScale, statedNumber } from './answers.js';
import { agreement } from './labels.js';
import { type Layout, PANEL_COLUMNS } from './layout.js';
import { distinctAnswers, refuseStrayCodes } from './stray-codes.js';
import { panelLimits, type Study } from './study.js';

/** Background questions, and what survey platforms add to an export. */
const NO_BELIEF = new RegExp(
  '^(|x|index|unnamed:0|id|age|gender|sex|educ(ation)?|income|weight|wt|race|region|zip|year|date|time|wave|group|' +
    'status|progress|finished|duration.*|location(lat|long)itude|timestamp)$',
);

/** Most of the column's answers are numbers or common wordings. Reading it then names the others. */
function holdsAnswers({ table }: Layout, column: TextColumn): boolean {
  const isMissing = missingTest(table, column);
  const step = Math.ceil(column.cells.length / 2000);
  const given = column.cells.filter((cell, row) => row % step === 0 && !isMissing(cell));
  const unread = given.filter((cell) => Number.isNaN(statedNumber(table, cell)) && Number.isNaN(agreement(cell)));
  return unread.length < given.length / 2;
}

/** A column that differs between people but never within one describes the person. */
function describesPerson({ rows, waves }: Layout, { cells }: TextColumn): boolean {
  if (waves.length === 1 || cells.every((cell) => cell === cells[0])) return false;
  for (let start = 0; start < rows.length; start += waves.length) {
    const own = Array.from(rows.subarray(start, start + waves.length), (row) => cells[row]).filter(Boolean);
    if (own.some((cell) => cell !== own[0])) return false;
  }
  return true;
}

/** Widens observed ranges to the scale that they probably come from: 0 to 100, or the range that most items have. */
function widen(observed: [number, number][]): [number, number][] {
  const votes = observed.map((range) => observed.filter((other) => String(other) === String(range)).length);
  const [least, most] = observed[votes.indexOf(Math.max(...votes))];
  return observed.map(([low, high]) => {
    if (low >= 0 && high <= 100 && high - low > 50) return [0, 100];
    if (low === high) return [low, high + 1];
    return low >= least && high <= most && high - low >= 0.75 * (most - least) ? [least, most] : [low, high];
  });
}

/** Refuses too few or too many items. */
export function assertItemCount(count: number, path: string): void {
  if (count >= 2 && count <= panelLimits.items) return;
  throw new InputError(
    `${path} gives ${count} items, and a network takes from 2 to ${panelLimits.items}. ` +
      'List the columns of answers under "items" in a study file (',
    option('study'),
    ').',
  );
}

/** Guesses a study from the table alone, and says what it assumed. */
export function draftStudy(layout: Layout): { study: Study; assumptions: string[] } {
  const { table, person, wave, wide, waves } = layout;
  const arm: TextColumn | undefined = table.columns[findColumn(table, PANEL_COLUMNS.arm)];
  const others = table.columns.filter((column) => ![person, wave, arm].includes(column));
  const columns = others.filter(
    (column) =>
      !NO_BELIEF.test(columnKey(column.name)) && holdsAnswers(layout, column) && !describesPerson(layout, column),
  );
  assertItemCount(columns.length, table.path);
  const steps = sharedScale(columns);
  const ranges = widen(
    columns.map((column) => {
      const own = sharedScale([column]);
      if (own.length > 0) return [1, own.length === 2 ? 2 : steps.length];
      const answers = readAnswers(table, column, {}, () => steps);
      refuseStrayCodes(table, column, answers);
      const values = distinctAnswers(answers);
      return [values[0], values[values.length - 1]];
    }),
  );
  const control =
    arm && [...new Set(arm.cells)].map((cell) => labelOf(arm, cell)).find((name) => /^control$/i.test(name));
  const intervention = arm && waves.length === 2 ? { before: waves[0], after: waves[1], control } : undefined;
  const items = Object.fromEntries(columns.map(({ name }, i) => [name, { range: ranges[i] }]));
  const scales = [...new Set(ranges.map((range) => range.join(' to ')))].map(
    (ends) =>
      `${ends} for ${quoteSome(columns.filter((_, i) => ranges[i].join(' to ') === ends).map(({ name }) => name))}`,
  );
  const unused = others.filter((column) => column.name && !columns.includes(column)).map(({ name }) => name);
  const assumptions = [
    `There is no study file. ${person ? `People are in ${quote(person.name)}` : 'Each row is a person'}, and ` +
      (waves.length > 1 ? `the waves are ${quoteSome(waves)}, in that order.` : 'there is one wave.'),
    `No item is reversed. The scales' ends, on which energy depends, are guessed from the answers: ${scales.join('; ')}.`,
    ...(unused.length > 0 ? [`These columns are taken to be no items: ${quoteSome(unused)}.`] : []),
    ...(intervention ? [`The arms in ${quote(arm.name)} got their message between the two waves.`] : []),
  ];
  return {
    study: { person: person?.name, wave: wide ? undefined : wave?.name, arm: arm?.name, intervention, items },
    assumptions,
  };
}
