import { findColumn, labelOf, requireColumn } from '../table/columns.js';
import type { TableStream } from '../table/table.js';
import { Ballots } from './ballots.js';
import { blankCell, COLUMN_NAMES } from './column-names.js';
import type { ReadVotesOptions } from './options.js';
import { assertZeroIsClear, Spelling, unknownVote } from './spelling.js';
import { timeReader } from './times.js';
import type { BallotsRead } from './to-votes.js';

/** A table with one row per vote. */
export async function readLong(table: TableStream, options: ReadVotesOptions): Promise<BallotsRead> {
  const { path, columns } = table;
  const locate = (role: 'person' | 'statement' | 'vote' | 'time'): number => {
    const named = options[`${role}Column`];
    return requireColumn(table, named ? [named] : COLUMN_NAMES[role], `Name the right one with --${role}-column.`);
  };
  const [person, statement, vote] = [locate('person'), locate('statement'), locate('vote')];
  const category = findColumn(table, COLUMN_NAMES.category);
  const ballots = new Ballots(path);
  const timeOf = timeReader(table, options.timeColumn ? locate('time') : findColumn(table, COLUMN_NAMES.time), ballots);
  const spelling = new Spelling(options).reader(columns[vote]);
  for await (const { cells, numbers } of table.rows) {
    if (columns[statement].valueLabels || columns[statement].isMissing) {
      for (const row of cells) row[statement] = labelOf(columns[statement], row[statement]);
    }
    const [people, statements] = [ballots.personOf.guess(cells, person), ballots.statementOf.guess(cells, statement)];
    let index = 0;
    const place = (): string => `${path}, row ${numbers[index]}`;
    for (; index < cells.length; index++) {
      const row = cells[index];
      const stance = spelling.read(row[vote]);
      if (stance === 'unknown') throw unknownVote(path, numbers[index], columns[vote], row[vote]);
      if (stance === 'blank') {
        ballots.blanks++;
        continue;
      }
      const text = row[statement];
      if (!text || !row[person]) throw blankCell(table, numbers[index], text ? person : statement);
      const position = statements[index] >= 0 ? statements[index] : ballots.statementIndex(text, place);
      if (category >= 0) ballots.categorize(position, labelOf(columns[category], row[category]));
      const voter = people[index] >= 0 ? people[index] : ballots.personIndex(row[person]);
      ballots.add(voter, position, stance, timeOf(row, numbers[index]));
    }
  }
  assertZeroIsClear(path, [spelling]);
  return { format: 'long', ballots };
}
