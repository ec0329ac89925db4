import { option } from '@beliefspace/core';
import { isBlank } from '../table/cells.js';
import { findColumn, labelOf, requireColumn } from '../table/columns.js';
import type { TableStream } from '../table/table.js';
import { Ballots } from './ballots.js';
import { COLUMN_NAMES } from './column-names.js';
import { authorId } from './identity.js';
import type { ReadVotesOptions } from './options.js';
import { isPolisDump } from './polis-files.js';
import { assertZeroIsClear, Spelling } from './spelling.js';
import type { BallotsRead } from './to-votes.js';
import { castRows, type VoteRoles } from './vote-rows.js';

/** A table with one row per vote. */
export async function readLong(table: TableStream, given: ReadVotesOptions): Promise<BallotsRead> {
  const { path, columns } = table;
  const isDump = isPolisDump(table) && !given.agree && !given.disagree;
  const options = isDump ? { ...given, agree: ['-1'], disagree: ['1'] } : given;
  const locate = (role: 'person' | 'statement' | 'vote' | 'time'): number => {
    const named = options[`${role}Column`];
    return requireColumn(
      table,
      named ? [named] : COLUMN_NAMES[role],
      'Name the right one with ',
      option(`${role}Column`),
      '.',
    );
  };
  const [person, statement, vote] = [locate('person'), locate('statement'), locate('vote')];
  const category = findColumn(table, COLUMN_NAMES.category);
  const found = findColumn(table, COLUMN_NAMES.author);
  const author = found === person ? -1 : found;
  const ballots = new Ballots(path);
  const time = options.timeColumn ? locate('time') : findColumn(table, COLUMN_NAMES.time);
  const spelling = new Spelling(options).reader(columns[vote]);
  const details: VoteRoles['details'] = [
    { column: category, note: (index, cell) => ballots.describe(index, 'category', labelOf(columns[category], cell)) },
    { column: author, note: (index, cell) => ballots.describe(index, 'author', isBlank(cell) ? '' : cell) },
  ];
  await castRows(table, ballots, {
    columns: { person, statement, vote, time },
    spelling,
    personOf: (id) => ballots.personIndex(id),
    statementOf(cell, row) {
      const text = labelOf(columns[statement], cell);
      return text ? ballots.statementIndex(text, `${path}, row ${row}`) : undefined;
    },
    details: details.filter(({ column }) => column >= 0),
  });
  for (const each of ballots.statements) each.author &&= authorId(each.author, (id) => ballots.hasPerson(id));
  assertZeroIsClear(path, [spelling]);
  return { format: isDump ? 'polis-database' : 'long', ballots };
}
