import { InputError, type Membership, option, quote } from '@beliefspace/core';
import { isBlank, parseNumber } from '../table/cells.js';
import { blankCell, columnKey, findColumn, requireColumn } from '../table/columns.js';
import { withTable } from '../table/open-table.js';
import { readTable } from '../table/read-table.js';
import type { FileOptions, TableStream } from '../table/table.js';
import { refuseOptions } from '../unused-options.js';
import { Ballots } from './ballots.js';
import type { ReadVotesOptions } from './options.js';
import { locatePolis, type Part } from './polis-files.js';
import { type Margins, refuseInvertedVotes } from './polis-sign.js';
import { useXids } from './polis-xids.js';
import { Spelling, unknownVote } from './spelling.js';
import type { BallotsRead } from './to-votes.js';
import { castRows, REJECTED } from './vote-rows.js';

const REMEDY = 'Use the file as Polis exports it.';
const ABOUT_PERSON = /^(participant|xid|groupid|n(comments|votes|agree|disagree))$/;

/** Polis's ids are whole numbers, which pandas may have saved again as `7.0`, and R in a header as `X7`. */
const plainId = (cell: string): string => cell.replace(/^X(?=\d+$)|(?<=^\d+)\.0$/, '');

interface Comments extends Margins {
  /** Each statement's position among the ballots, by its comment-id. */
  positions: Map<string, number>;
}

async function readComments(file: string, ballots: Ballots, options: FileOptions): Promise<Comments> {
  const table = await readTable(file, { ...options, expect: [['comment-id'], ['comment-body']] });
  const [ids, texts] = ['comment-id', 'comment-body'].map(
    (name) => table.columns[requireColumn(table, [name], REMEDY)].cells,
  );
  const [moderated, authors, meta, agrees, disagrees] = [
    'moderated',
    'author-id',
    'is-meta',
    'agrees',
    'disagrees',
  ].map((name): string[] | undefined => table.columns[findColumn(table, [name])]?.cells);
  const positions = new Map<string, number>();
  const margins: number[] = [];
  ids.map(plainId).forEach((id, index) => {
    const place = `${file}, row ${table.rowNumbers[index]}`;
    if (positions.has(id)) throw new InputError(`${place}: comment-id ${quote(id)} has an earlier row. ${REMEDY}`);
    const state = parseNumber(moderated?.[index] || '0');
    if (Number.isNaN(state)) throw new InputError(`${place}: "moderated" is not -1, 0 or 1. ${REMEDY}`);
    const isKept = texts[index] && state >= 0;
    const author = authors && !isBlank(authors[index]) ? plainId(authors[index]) : undefined;
    const isMeta = /^(t|true|yes|1|1\.0|wahr|vrai)$/i.test(meta?.[index] ?? '');
    positions.set(id, isKept ? ballots.addStatement({ id, text: texts[index], author, isMeta }, place) : REJECTED);
    if (isKept) margins.push(Number(agrees?.[index]) - Number(disagrees?.[index]) || 0);
  });
  return { file, positions, margins: Float64Array.from(margins) };
}

/** Takes the vote in one cell. */
type Cast = (row: string[], number: number, column: number) => void;

function statementOf({ positions, file }: Comments, id: string, path: string, row: number): number {
  const statement = positions.get(plainId(id));
  if (statement !== undefined) return statement;
  throw new InputError(
    `${path}, row ${row}: comment-id ${quote(id)} is not in ${file}. Export both files again, the comments last.`,
  );
}

function matrixCaster(table: TableStream, ballots: Ballots, comments: Comments, spelling: Spelling): Cast {
  const { path, columns } = table;
  const person = requireColumn(table, ['participant'], REMEDY);
  const { read } = spelling.reader(columns[person]);
  const statements: number[] = [];
  let [last, voter]: [string[]?, number?] = [];
  return (row, number, column) => {
    const stance = read(row[column]);
    if (stance === 'blank') return;
    if (stance === 'unknown') throw unknownVote(path, number, columns[column], row[column]);
    if (!row[person]) throw blankCell(table, number, columns[person]);
    if (row !== last || voter === undefined) [last, voter] = [row, ballots.personIndex(plainId(row[person]))];
    statements[column] ??= statementOf(comments, columns[column].name, path, number);
    if (statements[column] === REJECTED) ballots.rejected++;
    else ballots.add(voter, statements[column], stance);
  };
}

/** Where `votes.csv` gives the votes, the matrix only shows which way they go. */
function marginCaster({ columns }: TableStream, { positions }: Comments, margins: Float64Array): Cast {
  const statements = columns.map(({ name }) => positions.get(plainId(name)) ?? REJECTED);
  return (row, _, column) => {
    if (statements[column] !== REJECTED) margins[statements[column]] += Number(row[column]) || 0;
  };
}

function readVoteRows(table: TableStream, ballots: Ballots, comments: Comments, spelling: Spelling): Promise<void> {
  const [person, statement, vote] = ['voter-id', 'comment-id', 'vote'].map((name) =>
    requireColumn(table, [name], REMEDY),
  );
  return castRows(table, ballots, {
    columns: { person, statement, vote, time: findColumn(table, ['timestamp']) },
    spelling: spelling.reader(table.columns[vote]),
    personOf: (id) => ballots.personIndex(plainId(id)),
    statementOf: (id, row) => statementOf(comments, id, table.path, row),
  });
}

/** Casts the matrix's votes, and gives what it says about people: their opinion groups and external ids. */
async function readMatrixRows(
  table: TableStream,
  cast: Cast,
): Promise<{ groups: Membership[]; xids: Map<string, string> }> {
  const person = requireColumn(table, ['participant'], REMEDY);
  const [group, xid] = ['group-id', 'xid'].map((name) => findColumn(table, [name]));
  const isComment = table.columns.map(({ name }) => /^X?\d/.test(name));
  const comments = [...isComment.keys()].filter(
    (column) => isComment[column] || (column > 0 && !ABOUT_PERSON.test(columnKey(table.columns[column].name))),
  );
  const groups: Membership[] = [];
  const xids = new Map<string, string>();
  for await (const { cells, numbers } of table.rows) {
    for (const [index, row] of cells.entries()) {
      if (!isBlank(row[group] ?? ''))
        groups.push({ person: plainId(row[person]), attribute: 'Opinion group', group: plainId(row[group]) });
      if (!isBlank(row[xid] ?? '')) xids.set(plainId(row[person]), row[xid].normalize());
      for (const column of comments) {
        // A column of remarks is passed over, but not one that holds votes under a mangled id.
        if (row[column] && (isComment[column] || /^-?1$/.test(row[column]))) cast(row, numbers[index], column);
      }
    }
  }
  return { groups, xids };
}

/** A Polis export, from its folder, or from one of its two files of votes and the comments beside it. */
export async function readPolis(path: string, options: ReadVotesOptions, part?: Part): Promise<BallotsRead> {
  const { personColumn = 'participant', agree, disagree } = options;
  const files = await locatePolis(path, part);
  const why = `${path} is a Polis export`;
  refuseOptions(options, ['statementColumn', 'voteColumn', 'timeColumn', 'ignoreColumns'], why);
  if (!/^(participant|voterid|xid)$/.test(columnKey(personColumn)))
    throw new InputError(
      `${why}, whose people have Polis's own ids, or with `,
      option('personColumn', 'xid'),
      ' external ones.',
    );
  const ballots = new Ballots(path);
  const comments = await readComments(files.comments, ballots, options);
  const spelling = new Spelling(options);
  const voteRows = part === 'matrix' ? undefined : files.votes;
  if (voteRows) {
    await withTable(voteRows, { ...options, expect: [['comment-id'], ['voter-id'], ['vote']] }, (table) =>
      readVoteRows(table, ballots, comments, spelling),
    );
  }
  const margins = new Float64Array(ballots.statements.length);
  const { groups, xids } = files.matrix
    ? await withTable(files.matrix, { ...options, expect: [['participant'], ['n-votes']] }, (table) =>
        readMatrixRows(
          table,
          voteRows ? marginCaster(table, comments, margins) : matrixCaster(table, ballots, comments, spelling),
        ),
      )
    : { groups: [], xids: new Map() };
  if (!agree && !disagree)
    refuseInvertedVotes(
      voteRows ?? files.matrix ?? path,
      ballots,
      voteRows && files.matrix ? { file: files.matrix, margins } : comments,
    );
  return {
    format: 'polis',
    ...(columnKey(personColumn) === 'xid' ? useXids(ballots, groups, xids) : { ballots, groups }),
  };
}
