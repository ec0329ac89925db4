import { InputError, option, quote } from '@beliefspace/core';
import { blankCell, columnKey, findColumn, requireColumn } from '../table/columns.js';
import type { Column, TableStream } from '../table/table.js';
import { Ballots } from './ballots.js';
import { COLUMN_NAMES } from './column-names.js';
import type { ReadVotesOptions } from './options.js';
import { assertZeroIsClear, type ColumnReader, SPELLING_OPTIONS, Spelling, unknownVote } from './spelling.js';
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
  const named = findColumn(table, COLUMN_NAMES.person);
  if (named >= 0 || !table.columns[0].name) return Math.max(named, 0);
  const { read } = spelling.reader(table.columns[0]);
  const isNoId = findColumn(table, COLUMN_NAMES.time) === 0 || table.sample.every(([cell]) => read(cell) !== 'unknown');
  return isNoId ? -1 : 0;
}

/** A table with one row per person and one column per statement. A column without any vote is left out. */
export async function readMatrix(table: TableStream, options: ReadVotesOptions): Promise<BallotsRead> {
  const { path, columns } = table;
  const spelling = new Spelling(options);
  const person = findPerson(table, spelling, options);
  const ignored = new Set(
    options.ignoreColumns?.map((name) => requireColumn(table, [name], 'Correct ', option('ignoreColumns'), '.')),
  );
  const candidates = columns.flatMap((column, position): Candidate[] =>
    position === person ||
    ignored.has(position) ||
    (!column.name && position === 0) ||
    BOOKKEEPING.test(columnKey(column.name))
      ? []
      : [Object.assign(spelling.reader(column), { column, position })],
  );
  const ballots = new Ballots(path);
  for await (const { cells, numbers } of table.rows) {
    cells.forEach((row, index) => {
      const known = ballots.people.length;
      const id = person < 0 ? String(known + 1) : row[person];
      if (!id) throw blankCell(table, numbers[index], columns[person]);
      const voter = ballots.personIndex(id);
      if (voter < known) {
        throw new InputError(
          `${path}, row ${numbers[index]}: ${quote(id)} under ${quote(columns[person].name)} has an earlier ` +
            `row, but a matrix has one row per person. `,
          ...IF_LONG,
        );
      }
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
          ballots.add(voter, candidate.statement, stance);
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
  const read = new Set([person, ...voted.map(({ position }) => position)]);
  const ignoredColumns = columns.flatMap(({ name }, position) => (name && !read.has(position) ? [name] : []));
  return { format: 'matrix', ballots, ignoredColumns };
}
