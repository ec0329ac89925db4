import { option } from '@beliefspace/core';
import { isBlank } from '../table/cells.js';
import { blankCell, findColumn, labelOf, requireColumn } from '../table/columns.js';
import type { TableStream } from '../table/table.js';
import { Ballots } from './ballots.js';
import { ColumnCoder } from './column-coder.js';
import { COLUMN_NAMES } from './column-names.js';
import { authorId } from './identity.js';
import type { ReadVotesOptions } from './options.js';
import { isPolisDump } from './polis-files.js';
import { assertZeroIsClear, Spelling, unknownVote } from './spelling.js';
import { timeReader } from './times.js';
import type { BallotsRead } from './to-votes.js';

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
  const timeOf = timeReader(table, options.timeColumn ? locate('time') : findColumn(table, COLUMN_NAMES.time), ballots);
  const spelling = new Spelling(options).reader(columns[vote]);
  const [personCoder, statementCoder] = [new ColumnCoder(), new ColumnCoder()];
  for await (const { cells, numbers } of table.rows) {
    const people = personCoder.code(
      cells.map((row) => row[person]),
      (id) => ballots.personIndex(id),
    );
    const statements = statementCoder.code(
      cells.map((row) => row[statement]),
      (cell, index) => {
        const text = labelOf(columns[statement], cell);
        return text ? ballots.statementIndex(text, `${path}, row ${numbers[index]}`) : -1;
      },
    );
    for (let index = 0; index < cells.length; index++) {
      const row = cells[index];
      const stance = spelling.read(row[vote]);
      if (stance === 'unknown') throw unknownVote(path, numbers[index], columns[vote], row[vote]);
      if (stance === 'blank') {
        ballots.blanks++;
        continue;
      }
      if (statements[index] < 0) throw blankCell(table, numbers[index], columns[statement]);
      if (people[index] < 0) throw blankCell(table, numbers[index], columns[person]);
      if (category >= 0) ballots.describe(statements[index], 'category', labelOf(columns[category], row[category]));
      if (author >= 0 && !isBlank(row[author])) ballots.describe(statements[index], 'author', row[author]);
      ballots.add(people[index], statements[index], stance, timeOf(row, numbers[index]));
    }
  }
  for (const each of ballots.statements) each.author &&= authorId(each.author, (id) => ballots.hasPerson(id));
  assertZeroIsClear(path, [spelling]);
  return { format: isDump ? 'polis-database' : 'long', ballots };
}
