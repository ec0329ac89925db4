import { InputError, option, quote } from '@beliefspace/core';
import { asksForFact } from '../panel/background.js';
import { detach } from '../table/cells.js';
import { blankCell, columnKey, findColumn, requireColumn } from '../table/columns.js';
import type { Column, TableStream } from '../table/table.js';
import { Ballots } from './ballots.js';
import { COLUMN_NAMES } from './column-names.js';
import type { ReadVotesOptions } from './options.js';
import { assertZeroIsClear, type ColumnReader, SPELLING_OPTIONS, Spelling, unknownVote } from './spelling.js';
import { timeReader } from './times.js';
import type { BallotsRead } from './to-votes.js';

/** Columns of survey platforms whose 0, 1 or True could pass for votes. */
const BOOKKEEPING =
  /^(status|progress|finished|duration\(inseconds\)|locationaccuracy|consent|weight|index(level0)?|unnamed:0)$/;

const IF_LONG = [
  'If the table has one row per vote, name its columns with ',
  option('personColumn'),
  ', ',
  option('statementColumn'),
  ' and ',
  option('voteColumn'),
  '.',
];

interface Candidate extends ColumnReader {
  column: Column;
  position: number;
  /** Set by the column's first vote. */
  statement?: number;
  /** Set by its first cell that is no vote. */
  stray?: InputError;
}

/** The column of ids: the named one, or else the first, unless that holds votes or times. -1 if rows are to be numbered. */
function findPerson(table: TableStream, spelling: Spelling, { personColumn }: ReadVotesOptions): number {
  if (personColumn) return requireColumn(table, [personColumn], 'Correct ', option('personColumn'), '.');
  const [first] = table.columns;
  const named = findColumn(table, COLUMN_NAMES.person);
  if (named >= 0 || first.isIgnored) return named;
  const { read } = spelling.reader(first);
  const isVote = table.sample.every(([cell]) => read(cell) !== 'unknown');
  return first.name && (isVote || first.isRecord || findColumn(table, COLUMN_NAMES.time) === 0) ? -1 : 0;
}

/** Gives each row's person. Two people may share a name, but an id that recurs is a revote, which needs a time. */
function personReader(
  table: TableStream,
  person: number,
  ballots: Ballots,
  { personColumn, timeColumn }: ReadVotesOptions,
): (row: string[], number: number) => number {
  const column = table.columns[person];
  const isName = !personColumn && person === findColumn(table, ['name']);
  const namesakes = new Map<string, number>();
  return (row, number) => {
    if (!column) return ballots.personIndex(String(ballots.people.length + (table.countsFromZero ? 0 : 1)));
    const id = detach(row[person]);
    if (!id) throw blankCell(table, number, column);
    if (timeColumn || !ballots.hasPerson(id)) return ballots.personIndex(id);
    if (isName) {
      let count = namesakes.get(id) ?? 1;
      while (ballots.hasPerson(`${id} (${++count})`));
      namesakes.set(id, count);
      return ballots.personIndex(`${id} (${count})`);
    }
    const time = table.columns[findColumn(table, COLUMN_NAMES.time)];
    throw new InputError(
      `${table.path}, row ${number}: ${quote(id)} under ${quote(column.name)} has an earlier row, but a matrix has ` +
        'one row per person. If each row is another person, give ',
      option('ignoreColumns', column.name),
      '. If later rows are revotes, give ',
      option('timeColumn', time?.name),
      '. ',
      ...IF_LONG,
    );
  };
}

const isNoStatement = (column: Column): boolean =>
  Boolean(column.isIgnored || column.isRecord) ||
  BOOKKEEPING.test(columnKey(column.name)) ||
  (column.label !== undefined && asksForFact(column));

/** A table with one row per person and one column per statement. A column without any vote is left out. */
export async function readMatrix(table: TableStream, options: ReadVotesOptions): Promise<BallotsRead> {
  const { path, columns } = table;
  const spelling = new Spelling(options);
  const person = findPerson(table, spelling, options);
  const time = options.timeColumn
    ? requireColumn(table, [options.timeColumn], 'Correct ', option('timeColumn'), '.')
    : -1;
  const candidates = columns.flatMap((column, position): Candidate[] =>
    position === person || position === time || (!column.name && position === 0) || isNoStatement(column)
      ? []
      : [Object.assign(spelling.reader(column), { column, position })],
  );
  const ballots = new Ballots(path);
  const [personOf, timeOf] = [personReader(table, person, ballots, options), timeReader(table, time, ballots)];
  for await (const { cells, numbers } of table.rows) {
    cells.forEach((row, index) => {
      const [voter, when] = [personOf(row, numbers[index]), timeOf(row[time], numbers[index])];
      for (const candidate of candidates) {
        const { column, position } = candidate;
        const stance = candidate.read(row[position]);
        if (stance === 'blank') continue;
        if (stance === 'unknown') {
          const more = [' If the column is no statement, give it to ', option('ignoreColumns'), '.'];
          candidate.stray ??= unknownVote(path, numbers[index], column, row[position], ...more);
        } else {
          const text = column.label || column.name;
          if (!text)
            throw new InputError(
              `${path}: column ${position + 1} has votes and no heading. Write its statement there.`,
            );
          candidate.statement ??= ballots.addStatement({ text }, `${path}, column ${position + 1}`);
          ballots.add(voter, candidate.statement, stance, when);
        }
        if (candidate.stray && candidate.statement !== undefined) throw candidate.stray;
      }
    });
  }
  const voted = candidates.filter(({ statement }) => statement !== undefined);
  if (voted.length < 2) {
    throw new InputError(
      `${path} has no columns "statement" and "vote", and is no matrix with votes in two or more columns. `,
      ...IF_LONG,
      ' If its votes are spelled in another way, name them with ',
      ...SPELLING_OPTIONS,
      '.',
    );
  }
  assertZeroIsClear(path, voted);
  const read = new Set([person, time, ...voted.map(({ position }) => position)]);
  const ignoredColumns = columns.flatMap(({ name }, position) => (name && !read.has(position) ? [name] : []));
  return { format: 'matrix', ballots, ignoredColumns };
}
