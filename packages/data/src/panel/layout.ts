import { InputError, option, quote } from '@beliefspace/core';
import { isBlank } from '../table/cells.js';
import { blankCell, findColumn, labelOf, matchesName, matchNames, requireColumn } from '../table/columns.js';
import type { TextColumn, TextTable } from '../table/table.js';
import { COLUMN_NAMES } from '../votes/column-names.js';
import { panelLimits, type Study } from './study.js';
import { orderWaves, waveKey } from './waves.js';
import { type LongTable, stackWaves } from './wide.js';

/** The names under which a panel's columns are found without a study file, the most telling first. */
export const PANEL_COLUMNS = {
  person: [...COLUMN_NAMES.person, 'case id'],
  wave: ['wave', 'time point', 'occasion', 'round', 'session', 'phase', 'time', 'year', 'date'],
  arm: ['arm', 'condition', 'treatment'],
};

/** Where each row of a long table belongs. */
export interface Layout extends LongTable {
  people: string[];
  waves: string[];
  waveKeys: string[];
  /** By person and wave, the row that holds the answers, or -1. */
  rows: Int32Array;
}

/** The column that the study names. */
export function studyColumn(table: TextTable, name: string): TextColumn {
  return table.columns[requireColumn(table, [name], 'Correct the name in the study file.')];
}

export interface LayoutOptions {
  /** The column of people's ids, in place of the study's. */
  personColumn?: string;
  /** Columns to read as if they were not there, in which `*` stands for any characters. */
  ignoreColumns?: readonly string[];
  /** The beliefs, named in the same way. With a study, they are chosen from its items. */
  items?: readonly string[];
}

function without(table: TextTable, patterns: readonly string[]): TextTable {
  const columns = table.columns.filter(({ name }) => !patterns.some((pattern) => matchesName(name, pattern)));
  return { ...table, columns };
}

/** Finds the columns of people and waves, stacking a wide table first. */
export function findKeys(read: TextTable, study: Study | undefined, options: LayoutOptions): LongTable {
  const { personColumn, ignoreColumns = [] } = options;
  const table = without(read, ignoreColumns);
  const usual = (names: string[]): TextColumn | undefined => table.columns[findColumn(table, names)];
  const named = personColumn
    ? table.columns[requireColumn(table, [personColumn], 'Correct ', option('personColumn'), '.')]
    : study?.person && studyColumn(table, study.person);
  const person = named || usual(PANEL_COLUMNS.person);
  const [first] = study ? Object.keys(study.items) : (options.items ?? []);
  const wide = first && findColumn(table, [first]) >= 0 ? null : stackWaves(table, person, study);
  const known = [...read.columns, ...(wide?.table.columns ?? [])].map(({ name }) => name);
  matchNames(known, ignoreColumns, `${read.path} has no column`, 'ignoreColumns');
  if (wide) return { ...wide, table: without(wide.table, ignoreColumns) };
  // In a one-wave survey, a column such as "date" or "year" is no wave.
  const repeats = person && new Set(person.cells).size < person.cells.length;
  const isName = !named && person === usual(['name']);
  const waveNames = !repeats ? ['wave'] : PANEL_COLUMNS.wave.filter((name) => !isName || !/^(time|date)$/.test(name));
  const wave = study?.wave ? studyColumn(table, study.wave) : usual(waveNames);
  if (!person && wave && new Set(wave.cells).size > 1) {
    requireColumn(table, PANEL_COLUMNS.person, 'Name the column of ids with ', option('personColumn'), '.');
  }
  // Two people may share a name.
  return { table, person: isName && repeats && !wave ? undefined : person, wave };
}

/** The label of each wave by its key, in the order of the file. */
export function waveLabels({ wave }: LongTable): Map<string, string> {
  const labels = new Map<string, string>();
  for (const cell of new Set(wave?.cells ?? ['1']))
    if (!labels.has(waveKey(cell))) labels.set(waveKey(cell), (wave && labelOf(wave, cell)) || cell);
  return labels;
}

/** Gives each person and wave its row. */
export function findLayout(long: LongTable, study?: Study): Layout {
  const { table, person, wave } = long;
  const { path, rowNumbers } = table;
  for (const column of [person, wave]) {
    const row = column?.cells.findIndex(column === wave ? isBlank : (cell) => cell === '') ?? -1;
    if (column && row >= 0) throw blankCell(table, rowNumbers[row], column);
  }
  const keyOfCell = new Map([...new Set(wave?.cells ?? ['1'])].map((cell) => [cell, waveKey(cell)]));
  const labels = waveLabels(long);
  if ((study?.waves?.length ?? labels.size) > panelLimits.waves) {
    throw new InputError(
      `${path} has ${labels.size} waves in ${quote(wave?.name ?? '')}, and the limit is ${panelLimits.waves}. ` +
        'Name the column that numbers the waves as "wave" in a study file, or choose some under "waves".',
    );
  }
  const present = [...labels.keys()];
  const names = [...labels.values()];
  const waveKeys = study?.waves
    ? [...new Set(study.waves.map((name) => present[findWave(name, { waveKeys: present, waves: names }, path)]))]
    : orderWaves(present, path);
  const ids = person?.cells ?? rowNumbers.map(String);
  const positions = new Map([...new Set(ids)].map((id, position) => [id, position]));
  const rows = new Int32Array(positions.size * waveKeys.length).fill(-1);
  ids.forEach((id, row) => {
    const cell = wave?.cells[row] ?? '1';
    const at = waveKeys.indexOf(keyOfCell.get(cell) ?? '');
    if (at < 0) return;
    const slot = (positions.get(id) ?? 0) * waveKeys.length + at;
    if (rows[slot] >= 0) {
      const remedy = wave
        ? ['Remove one row, or correct its id or wave.']
        : [
            'Remove one row, or name the "wave" column in a study file. If each row is another person, give ',
            option('ignoreColumns', person?.name),
            '.',
          ];
      throw new InputError(
        `${path}, rows ${rowNumbers[rows[slot]]} and ${rowNumbers[row]}: person ${quote(id)} is twice in wave ${quote(cell)}. `,
        ...remedy,
      );
    }
    rows[slot] = row;
  });
  const waves = waveKeys.map((key) => labels.get(key) ?? key);
  return { table, person, wave, people: [...positions.keys()], waves, waveKeys, rows };
}

/** The position of a wave that the study names, by its code or its label. */
export function findWave(
  name: string | number,
  { waveKeys, waves }: Pick<Layout, 'waveKeys' | 'waves'>,
  path: string,
): number {
  const at = waveKeys.findIndex((key, i) => key === waveKey(name) || waveKey(waves[i]) === waveKey(name));
  if (at >= 0) return at;
  throw new InputError(
    `${path} has no wave ${quote(String(name))}. Its waves are ${waves.map(quote).join(', ')}. Correct the study file.`,
  );
}

/** Rearranges a value per row into a value per person and wave, NaN where there is no row. */
export function arrange({ rows }: Layout, values: Float64Array): Float64Array {
  const arranged = new Float64Array(rows.length);
  for (let slot = 0; slot < rows.length; slot++) arranged[slot] = rows[slot] < 0 ? Number.NaN : values[rows[slot]];
  return arranged;
}
