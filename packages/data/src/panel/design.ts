import { InputError, option, type PanelDesign, quote, quoteSome } from '@beliefspace/core';
import { parseNumber } from '../table/cells.js';
import { labelOf } from '../table/columns.js';
import { missingTest } from './answers.js';
import { labelKey } from './labels.js';
import { findWave, type Layout, studyColumn } from './layout.js';
import type { Study } from './study.js';

/** Each person's values in a column, from the earliest on. Wordings that differ only in case are one. `fixed` forbids a change. */
function personHistories(layout: Layout, name: string, missing: Study['missing'], fixed: boolean): string[][] {
  const { table, rows, people, waves } = layout;
  const column = studyColumn(table, name);
  const isMissing = missingTest(table, column, missing);
  const spellings = new Map<string, string>();
  const values = new Map<string, string>();
  for (const cell of new Set(column.cells)) {
    if (isMissing(cell)) continue;
    const label = labelOf(column, cell);
    values.set(cell, spellings.get(labelKey(label)) ?? label);
    if (!spellings.has(labelKey(label))) spellings.set(labelKey(label), label);
  }
  return people.map((id, person) => {
    const own = rows
      .subarray(person * waves.length, (person + 1) * waves.length)
      .filter((row) => values.has(column.cells[row]));
    const [first, ...later] = Array.from(own, (row) => values.get(column.cells[row]) ?? '');
    const other = fixed ? later.findIndex((value) => value !== first) : -1;
    if (other < 0) return first === undefined ? [] : [first, ...later];
    throw new InputError(
      `${table.path}, rows ${table.rowNumbers[own[0]]} and ${table.rowNumbers[own[other + 1]]}: person ${quote(id)} has two ` +
        `values of ${quote(column.name)}. Give each person one, and leave it blank at waves where it does not apply.`,
    );
  });
}

/** Each person's earliest value in a column. */
const personValues = (...column: Parameters<typeof personHistories>): (string | null)[] =>
  personHistories(...column).map(([first = null]) => first);

/** The value of a person-level column that the study names by its wording or its code. */
function findValue({ table }: Layout, name: string, values: (string | null)[], wanted: string | number): string {
  const present = [...new Set(values)].filter((value) => value !== null);
  const key = labelKey(labelOf(studyColumn(table, name), String(wanted)));
  const found = present.find((value) => labelKey(value) === key || parseNumber(value, true) === Number(wanted));
  if (found !== undefined) return found;
  throw new InputError(
    `${table.path}: nobody has ${quote(String(wanted))} in ${quote(name)}, which holds ${quoteSome(present)}. Name one of these.`,
  );
}

function readIntervention(layout: Layout, study: Study, arms?: (string | null)[]): PanelDesign['intervention'] {
  if (!study.intervention) return undefined;
  const { control } = study.intervention;
  const [before, after] = [study.intervention.before, study.intervention.after].map((name) =>
    findWave(name, layout, layout.table.path),
  );
  if (before >= after) {
    throw new InputError(
      `The study's intervention has "after" no later than "before". The waves are ${quoteSome(layout.waves)}, in that order.`,
    );
  }
  if (control === undefined) return { before, after };
  if (!study.arm || !arms) throw new InputError('The study names a control arm but no column of arms. Add "arm".');
  return { before, after, control: findValue(layout, study.arm, arms, control) };
}

/** Each two groups are compared, and more are likelier a wrong column than a design. */
const MOST_GROUPS = 8;

function readGroups(layout: Layout, { compare, missing }: Study): PanelDesign['groups'] {
  if (!compare) return undefined;
  const histories = personHistories(layout, compare.column, missing, false);
  const values = histories.map(([first = null]) => first);
  const present = [...new Set(values)].filter((value) => value !== null);
  const chosen = new Set(compare.groups?.map((group) => findValue(layout, compare.column, values, group)) ?? present);
  if (chosen.size < 2 || chosen.size > MOST_GROUPS) {
    throw new InputError(
      `${layout.table.path}: a comparison takes 2 to ${MOST_GROUPS} groups, and ${quote(compare.column)} gives ${quoteSome([...chosen])}. Choose them with `,
      option('groups'),
      '.',
    );
  }
  return {
    name: compare.column,
    values: values.map((value) => (value !== null && chosen.has(value) ? value : null)),
    changed: histories.map((own) => own.some((value) => value !== own[0])),
  };
}

/** Each person's weight, with 0 where it is missing. */
export function readWeights(layout: Layout, name: string): Float64Array {
  const { table, people } = layout;
  const weights = Float64Array.from(personValues(layout, name, [], true), (cell, person) => {
    const weight = parseNumber(cell ?? '0', table.decimalComma);
    if (weight >= 0 && weight < Infinity) return weight;
    throw new InputError(
      `${table.path}: person ${quote(people[person])} has the weight ${quote(cell ?? '')} in ${quote(name)}. Give a number from 0, or leave it blank.`,
    );
  });
  if (weights.some(Boolean)) return weights;
  throw new InputError(`${table.path}: nobody has a weight above 0 in ${quote(name)}. Name another column.`);
}

/** The arms, intervention, covariates and groups. A covariate of numbers stays numeric, and any other is a category. */
export function readDesign(layout: Layout, study: Study): PanelDesign {
  const arms = study.arm ? personValues(layout, study.arm, [], true) : undefined;
  const covariates = study.covariates?.map((name) => {
    const values = personValues(layout, name, study.missing, false);
    const numbers = values.map((value) => (value === null ? null : parseNumber(value, layout.table.decimalComma)));
    return { name, values: numbers.some(Number.isNaN) ? values : numbers };
  });
  return { arms, intervention: readIntervention(layout, study, arms), covariates, groups: readGroups(layout, study) };
}
