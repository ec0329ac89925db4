import { InputError, quote } from '@beliefspace/core';
import { columnKey, labelOf } from '../table/columns.js';
import type { TextColumn, TextTable } from '../table/table.js';
import { withoutNumber } from './labels.js';
import { meansNoAnswer } from './no-answer.js';
import type { Study } from './study.js';
import { waveKey } from './waves.js';

/** Marks that mean a wave wherever they stand. A bare number does so only with a study, since `Q1_2` may be an item. */
const MARK = /^((w|t|wave|time)[ ._-]?\d+[a-z]?|(19|20)\d\d|pre|post|before|after|baseline|follow.?up)$/i;

/** Every way to read a name as an item and a wave, with a separator between them. */
function* splits(name: string): Generator<{ stem: string; wave: string }> {
  for (const { index, 0: separator } of name.matchAll(/[\s._-]+/g)) {
    const [head, tail] = [name.slice(0, index), name.slice(index + separator.length)];
    yield { stem: head, wave: tail };
    yield { stem: tail, wave: head };
  }
}

/** A table with a row per person and wave, and the columns that hold those two. */
export interface LongTable {
  table: TextTable;
  /** Absent where each row of the file is another person. */
  person?: TextColumn;
  wave?: TextColumn;
}

/** A later wave's cells in the codes of the first, since each column has its own labels and missing values. */
function cellsAs(first: TextColumn, column?: TextColumn): string[] | undefined {
  if (column === first || !(column?.valueLabels || column?.isMissing)) return column?.cells;
  const codes = new Map([...(first.valueLabels ?? [])].map(([code, label]) => [label, code]));
  return column.cells.map((cell) => {
    const label = labelOf(column, cell);
    if (label === '' || meansNoAnswer(withoutNumber(label))) return '';
    return label === labelOf(first, cell) ? cell : (codes.get(label) ?? cell);
  });
}

/** Stacks columns such as `trust_w1` and `trust_w2`. Null where fewer than two items have a column per wave. */
export function stackWaves(table: TextTable, person: TextColumn | undefined, study?: Study): LongTable | null {
  const listed = new Set(study?.waves?.map(waveKey));
  const isWave = (mark: string): boolean =>
    MARK.test(mark) || listed.has(waveKey(mark)) || (study !== undefined && /^\d+$/.test(mark));
  const labels = new Map<string, string>();
  const stems = new Map<string, { name: string; byWave: Map<string, TextColumn> }>();
  const constant: TextColumn[] = [];
  for (const column of table.columns) {
    const split = [...splits(column.name)].find(({ stem, wave }) => stem && isWave(wave));
    if (!split || column === person) {
      constant.push(column);
      continue;
    }
    const entry = stems.get(columnKey(split.stem)) ?? { name: split.stem, byWave: new Map() };
    if (entry.byWave.has(waveKey(split.wave))) {
      throw new InputError(
        `${table.path} has two columns for ${quote(split.stem)} at wave ${quote(split.wave)}. Keep one.`,
      );
    }
    stems.set(columnKey(split.stem), entry);
    entry.byWave.set(waveKey(split.wave), column);
    labels.set(waveKey(split.wave), split.wave);
  }
  const items = study
    ? Object.keys(study.items).flatMap((name) => stems.get(columnKey(name)) ?? [])
    : [...stems.values()];
  const repeated = items.filter(({ byWave }) => byWave.size > 1);
  if (repeated.length < 2) return null;
  const keys = [...new Set(repeated.flatMap(({ byWave }) => [...byWave.keys()]))];
  const stack = <Cell>(part: (key: string) => readonly Cell[]): Cell[] => ([] as Cell[]).concat(...keys.map(part));
  const repeat = (column: TextColumn): TextColumn => ({ ...column, cells: stack(() => column.cells) });
  const blank = table.rowNumbers.map(() => '');
  const stacked = [...stems.values()].flatMap(({ name, byWave }) => {
    const columns = [...byWave.values()];
    // A column such as income_2020 or block_7 that belongs to no series keeps its own name.
    if (byWave.size === 1 && !keys.some((key) => byWave.has(key))) return repeat(columns[0]);
    return { ...columns[0], name, cells: stack((key) => cellsAs(columns[0], byWave.get(key)) ?? blank) };
  });
  const rest = constant.filter((column) => column !== person).map(repeat);
  return {
    table: { ...table, columns: [...rest, ...stacked], rowNumbers: stack(() => table.rowNumbers) },
    person: person && repeat(person),
    wave: { name: 'wave', cells: stack((key) => blank.map(() => labels.get(key) ?? key)) },
  };
}
