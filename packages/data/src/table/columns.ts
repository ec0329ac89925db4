import { InputError, type MessageParts, option, quote, quoteSome } from '@beliefspace/core';
import { matchesWildcard } from '../wildcard.js';
import type { Column, TableHead } from './table.js';

/** A column's name without case, spaces, hyphens and underscores: `Voter ID` and `voter-id` are one name. */
export function columnKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\-\p{Cf}]|\.(?=\p{L})/gu, '');
}

/** The position of the column with the earliest of these names, or -1. Throws if two columns have that name. */
export function findColumn({ path, columns }: TableHead, names: readonly string[]): number {
  const keys = columns.map(({ name, isIgnored }) => (isIgnored ? undefined : columnKey(name)));
  for (const name of names) {
    const alike = keys.flatMap((key, index) => (key === columnKey(name) ? [index] : []));
    const found = alike.length > 1 ? alike.filter((index) => columns[index].name === name) : alike;
    if (found.length === 1) return found[0];
    if (alike.length > 1) throw new InputError(`${path} has ${alike.length} columns named ${quote(name)}. Keep one.`);
  }
  return -1;
}

/** As `findColumn`, but a missing column is an `InputError` that ends with the remedy. */
export function requireColumn(table: TableHead, names: readonly string[], ...remedy: MessageParts): number {
  const index = findColumn(table, names);
  if (index >= 0) return index;
  const present = quoteSome(table.columns.map(({ name }) => name).filter(Boolean));
  throw new InputError(`${table.path} has no column ${quote(names[0])}. It has ${present}. `, ...remedy);
}

/** Whether a column has this name, in which `*` stands for any characters. */
export function matchesName(name: string, pattern: string): boolean {
  if (!pattern.includes('*')) return columnKey(name) === columnKey(pattern);
  return name !== '' && matchesWildcard(name.toLowerCase(), pattern.trim().toLowerCase());
}

/** The names that the option `key` lists, in its order. An entry that matches none is refused, starting with `lack`. */
export function matchNames(names: readonly string[], patterns: readonly string[], lack: string, key: string): string[] {
  const matched = patterns.flatMap((pattern) => {
    const found = names.filter((name) => matchesName(name, pattern));
    if (found.length > 0) return found;
    throw new InputError(
      `${lack} ${quote(pattern)}. It has ${quoteSome(names.filter(Boolean))}. Correct `,
      option(key),
      '.',
    );
  });
  return [...new Set(matched)];
}

/** What a cell means: nothing if it is declared missing, else its value label, else itself. */
export function labelOf({ valueLabels, isMissing }: Column, cell: string): string {
  return isMissing?.(cell) ? '' : (valueLabels?.get(cell) ?? cell);
}

/** The error for a row that lacks its person, statement or wave. */
export function blankCell({ path, columns }: TableHead, row: number, column: Column): InputError {
  const name = column.name ? quote(column.name) : `column ${columns.indexOf(column) + 1}`;
  return new InputError(`${path}, row ${row}: ${name} is blank. Fill it in, or remove the row.`);
}
