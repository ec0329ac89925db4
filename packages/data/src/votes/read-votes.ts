import { stat } from 'node:fs/promises';
import { InputError } from '@beliefspace/core';
import { isDebateOrg, readDebateOrg } from '../debate-org/read-debate-org.js';
import { explainFileError } from '../files/file-errors.js';
import { findColumn, matchNames } from '../table/columns.js';
import { withTable } from '../table/open-table.js';
import type { TableHead } from '../table/table.js';
import { refuseOptions } from '../unused-options.js';
import { COLUMN_NAMES } from './column-names.js';
import { readLong } from './long.js';
import { readMatrix } from './matrix.js';
import type { ReadVotesOptions, VotesRead } from './options.js';
import { readPolis } from './polis.js';
import { polisPart } from './polis-files.js';
import { assertStatementsExist } from './set-aside.js';
import { type BallotsRead, settleBallots, toVotes } from './to-votes.js';

const TABLE_OPTIONS = [
  'personColumn',
  'statementColumn',
  'voteColumn',
  'timeColumn',
  'ignoreColumns',
  'agree',
  'disagree',
  'pass',
] as const;

/** Whether the table has one row per vote. A matrix may have a column such as `comment` too, but hardly both kinds. */
export function isLong(table: TableHead, { statementColumn, voteColumn }: ReadVotesOptions): boolean {
  const has = (names: string[]): boolean => findColumn(table, names) >= 0;
  if (statementColumn || voteColumn || has(['statement', 'vote'])) return true;
  return has(COLUMN_NAMES.statement) && has(COLUMN_NAMES.vote);
}

export async function readBallots(path: string, options: ReadVotesOptions): Promise<BallotsRead> {
  const entry = await stat(path).catch((error) => Promise.reject(explainFileError(error, 'read', path)));
  if (entry.isDirectory()) return readPolis(path, options);
  if (await isDebateOrg(path, options)) {
    refuseOptions(options, TABLE_OPTIONS, `${path} is a file of Debate.org`);
    return readDebateOrg(path, options);
  }
  const expect = (['person', 'statement', 'vote'] as const).map((role) => {
    const named = options[`${role}Column`];
    return named ? [named] : COLUMN_NAMES[role];
  });
  return withTable(path, { ...options, expect }, async (whole) => {
    const part = options.statementColumn ? undefined : polisPart(whole);
    if (part) return readPolis(path, options, part);
    const names = whole.columns.map(({ name }) => name);
    const ignored = matchNames(names, options.ignoreColumns ?? [], `${path} has no column`, 'ignoreColumns');
    const columns = whole.columns.map((column) => ({ ...column, isIgnored: ignored.includes(column.name) }));
    const table = { ...whole, columns };
    const read = await (isLong(table, options) ? readLong(table, options) : readMatrix(table, options));
    return { ...read, testResponses: whole.testResponses };
  });
}

/**
 * Reads a Polis export folder, Debate.org's `debates.json` or `users.json`, or a table of any format with one row per
 * vote or one row per person. The same votes give the same `Votes` in any order and layout.
 */
export async function readVotes(path: string, options: ReadVotesOptions = {}): Promise<VotesRead> {
  const read = await readBallots(path, options);
  assertStatementsExist(path, read.ballots.statements, options);
  const result = toVotes(settleBallots(read, options));
  const { votes, leftOut } = result.summary;
  if (votes > 0) return result;
  throw new InputError(
    leftOut.onMetaStatements + leftOut.onIgnoredStatements > 0
      ? `Every statement of ${path} is left out or is about the voter. Name fewer.`
      : `${path} holds no vote to agree or disagree. Check that it is the right export.`,
  );
}
