import { InputError, type Membership, quote } from '@beliefspace/core';
import { isDebateOrg, readUserGroups } from '../debate-org/read-debate-org.js';
import { isBlank } from '../table/cells.js';
import { blankCell, findColumn, labelOf, requireColumn } from '../table/columns.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions } from '../table/table.js';
import { COLUMN_NAMES } from '../votes/column-names.js';
import { compareIds, compareText } from '../votes/identity.js';

async function readGroupTable(path: string, options: FileOptions): Promise<Membership[]> {
  const table = await readTable(path, { ...options, expect: [COLUMN_NAMES.person, ['attribute'], ['group']] });
  const { columns, rowNumbers } = table;
  const person = requireColumn(table, COLUMN_NAMES.person, 'Call the column of ids "person".');
  const attribute = findColumn(table, ['attribute']);
  const sources =
    attribute < 0
      ? columns.filter(({ name }, position) => name && position !== person)
      : [columns[requireColumn(table, ['group', 'value'], 'Give the columns person, attribute and group.')]];
  const found = new Map<string, Membership>();
  for (const column of sources) {
    rowNumbers.forEach((number, row) => {
      const group = labelOf(column, column.cells[row]).normalize();
      if (isBlank(group)) return;
      const id = columns[person].cells[row];
      const name = (
        attribute < 0 ? column.name : labelOf(columns[attribute], columns[attribute].cells[row])
      ).normalize();
      if (!id || !name) throw blankCell(table, number, columns[id ? attribute : person]);
      const key = JSON.stringify([id, spellingKey(name)]);
      const earlier = found.get(key)?.group ?? group;
      if (spellingKey(earlier) !== spellingKey(group)) {
        throw new InputError(
          `${path}, row ${number}: ${quote(id)} is both ${quote(earlier)} and ${quote(group)} under ${quote(name)}. Keep one.`,
        );
      }
      found.set(key, { person: id, attribute: name, group });
    });
  }
  return [...found.values()];
}

const spellingKey = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ');

/** Gives texts that differ only in case or spacing their most frequent spelling. */
function unifier(texts: readonly string[]): (text: string) => string {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  const rarestFirst = [...counts].sort(([a, m], [b, n]) => m - n || compareText(b, a));
  const usual = new Map(rarestFirst.map(([text]) => [spellingKey(text), text]));
  return (text) => usual.get(spellingKey(text)) ?? text;
}

/**
 * People's groups, from a table of `person,attribute,group`, a table with one column per attribute beside `person`, or
 * Debate.org's `users.json`. They come in the order of attribute and person.
 */
export async function readGroups(path: string, options: FileOptions = {}): Promise<Membership[]> {
  const found = await ((await isDebateOrg(path, options)) ? readUserGroups : readGroupTable)(path, options);
  if (found.length === 0) throw new InputError(`${path} names no group. Give the columns person, attribute and group.`);
  const [attributeOf, groupOf] = (['attribute', 'group'] as const).map((field) =>
    unifier(found.map((row) => row[field])),
  );
  return found
    .map(({ person, attribute, group }) => ({ person, attribute: attributeOf(attribute), group: groupOf(group) }))
    .sort((a, b) => compareText(a.attribute, b.attribute) || compareIds(a.person, b.person));
}
