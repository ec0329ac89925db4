import { InputError, type Membership, quote } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import { blankCell, columnKey, findColumn, requireColumn } from '../table/columns.js';
import { withTable } from '../table/open-table.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions, TableStream } from '../table/table.js';
import { Ballots } from './ballots.js';
import { locatePolis, type Part } from './polis-files.js';
import { Spelling, unknownVote } from './spelling.js';
import { timeReader } from './times.js';
import type { BallotsRead } from './to-votes.js';

const REMEDY = 'Use the file as Polis exports it.';
const REJECTED = -1;
const ABOUT_PERSON = /^(participant|xid|groupid|n(comments|votes|agree|disagree))$/;

/** Polis's ids are whole numbers, which pandas may have saved again as `7.0`, and R in a header as `X7`. */
const plainId = (cell: string): string => cell.replace(/^X(?=\d+$)|(?<=^\d+)\.0$/, '');

/** Finds a statement's position among the ballots by its comment-id. */
type Comments = (id: string, path: string, row: number) => number;

async function readComments(file: string, ballots: Ballots, options: FileOptions): Promise<Comments> {
  const table = await readTable(file, { ...options, expect: [['comment-id'], ['comment-body']] });
  const [ids, texts] = ['comment-id', 'comment-body'].map(
    (name) => table.columns[requireColumn(table, [name], REMEDY)].cells,
  );
  const [moderated, authors, meta] = ['moderated', 'author-id', 'is-meta'].map(
    (name): string[] | undefined => table.columns[findColumn(table, [name])]?.cells,
  );
  const positions = new Map<string, number>();
  ids.map(plainId).forEach((id, index) => {
    const place = `${file}, row ${table.rowNumbers[index]}`;
    if (positions.has(id)) throw new InputError(`${place}: comment-id ${quote(id)} has an earlier row. ${REMEDY}`);
    const state = parseNumber(moderated?.[index] || '0');
    if (Number.isNaN(state)) throw new InputError(`${place}: "moderated" is not -1, 0 or 1. ${REMEDY}`);
    const isKept = texts[index] && state >= 0;
    const author = authors && !isBlank(authors[index]) ? plainId(authors[index]) : undefined;
    const isMeta = /^(t|true|yes|1|1\.0|wahr|vrai)$/i.test(meta?.[index] ?? '');
    positions.set(id, isKept ? ballots.addStatement({ id, text: texts[index], author, isMeta }, place) : REJECTED);
  });
  return (id, path, row) => {
    const position = positions.get(plainId(id));
    if (position !== undefined) return position;
    throw new InputError(
      `${path}, row ${row}: comment-id ${quote(id)} is not in ${file}. Export both files again, the comments last.`,
    );
  };
}

/** Adds the vote in one cell. */
type Cast = (row: string[], number: number, column: number, commentId: string) => void;

function caster(table: TableStream, personName: string, ballots: Ballots, comments: Comments): Cast {
  const { path, columns } = table;
  const person = requireColumn(table, [personName], REMEDY);
  const timeOf = timeReader(table, findColumn(table, ['timestamp']), ballots);
  const spelling = new Spelling().reader(columns[person]);
  return (row, number, column, commentId) => {
    const stance = spelling.read(row[column]);
    if (stance === 'blank') return;
    if (stance === 'unknown') throw unknownVote(path, number, columns[column], row[column]);
    if (!row[person]) throw blankCell(table, number, columns[person]);
    const statement = comments(commentId, path, number);
    if (statement === REJECTED) ballots.rejected++;
    else ballots.add(ballots.personIndex(plainId(row[person])), statement, stance, timeOf(row, number));
  };
}

async function readVoteRows(table: TableStream, cast: Cast): Promise<void> {
  const [comment, vote] = ['comment-id', 'vote'].map((name) => requireColumn(table, [name], REMEDY));
  for await (const { cells, numbers } of table.rows) {
    for (const [index, row] of cells.entries()) cast(row, numbers[index], vote, row[comment]);
  }
}

/** The opinion groups, and with `cast` also the votes. */
async function readMatrixRows(table: TableStream, cast?: Cast): Promise<Membership[]> {
  const [person, group] = [requireColumn(table, ['participant'], REMEDY), findColumn(table, ['group-id'])];
  const comments = [...table.columns.entries()].filter(
    ([column, { name }]) => /^X?\d/.test(name) || (column > 0 && !ABOUT_PERSON.test(columnKey(name))),
  );
  const groups: Membership[] = [];
  for await (const { cells, numbers } of table.rows) {
    for (const [index, row] of cells.entries()) {
      if (!isBlank(row[group] ?? ''))
        groups.push({ person: plainId(row[person]), attribute: 'Opinion group', group: plainId(row[group]) });
      for (const [column, { name }] of cast ? comments : []) {
        // A column of remarks is passed over, but not one that holds votes under a mangled id.
        if (row[column] && (/^X?\d/.test(name) || /^-?1$/.test(row[column]))) cast?.(row, numbers[index], column, name);
      }
    }
  }
  return groups;
}

/** A Polis export, from its folder, or from one of its two files of votes and the comments beside it. */
export async function readPolis(path: string, options: FileOptions, part?: Part): Promise<BallotsRead> {
  const files = await locatePolis(path, part);
  const ballots = new Ballots(path);
  const comments = await readComments(files.comments, ballots, options);
  const voteRows = part === 'matrix' ? undefined : files.votes;
  if (voteRows) {
    await withTable(voteRows, { ...options, expect: [['comment-id'], ['voter-id'], ['vote']] }, (table) =>
      readVoteRows(table, caster(table, 'voter-id', ballots, comments)),
    );
  }
  const groups = files.matrix
    ? await withTable(files.matrix, { ...options, expect: [['participant'], ['n-votes']] }, (table) =>
        readMatrixRows(table, voteRows ? undefined : caster(table, 'participant', ballots, comments)),
      )
    : [];
  return { format: 'polis', ballots, groups };
}
