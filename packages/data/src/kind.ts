import { stat } from 'node:fs/promises';
import { isDebateOrg } from './debate-org/read-debate-org.js';
import { PANEL_COLUMNS } from './panel/layout.js';
import { isBlank, parseNumber } from './table/cells.js';
import { findColumn, labelOf } from './table/columns.js';
import { withTable } from './table/open-table.js';
import type { TableStream } from './table/table.js';
import { COLUMN_NAMES } from './votes/column-names.js';
import type { ReadVotesOptions } from './votes/options.js';
import { polisPart } from './votes/polis-files.js';
import { isLong } from './votes/read-votes.js';
import { Spelling } from './votes/spelling.js';

export type FileKind = 'votes' | 'panel';

function kindOfTable(table: TableStream): FileKind {
  const has = (names: string[]): boolean => findColumn(table, names) >= 0;
  if (polisPart(table) || (has(COLUMN_NAMES.statement) && has(COLUMN_NAMES.vote))) return 'votes';
  if (has(['wave'])) return 'panel';
  const { sample } = table;
  const person = findColumn(table, PANEL_COLUMNS.person);
  const repeatsPeople = person >= 0 && new Set(sample.map((row) => row[person])).size < sample.length;
  if (repeatsPeople && has(PANEL_COLUMNS.wave) && !isLong(table, {})) return 'panel';
  const spelling = new Spelling();
  let [voteColumns, scaleColumns] = [0, 0];
  table.columns.forEach((column, position) => {
    const given = sample.map((row) => row[position]).filter((cell) => !isBlank(cell));
    if (position === person || given.length === 0) return;
    const { read } = spelling.reader(column);
    if (given.some((cell) => /^(strongly|somewhat|slightly) /i.test(labelOf(column, cell)))) scaleColumns++;
    else if (given.every((cell) => read(cell) !== 'unknown')) voteColumns++;
    else if (given.filter((cell) => Number.isNaN(parseNumber(cell))).length < given.length / 2) scaleColumns++;
  });
  return scaleColumns >= 2 && scaleColumns > voteColumns ? 'panel' : 'votes';
}

/**
 * Tells votes from a panel by a file's first rows. A table is a panel if it has waves, or if most of its columns hold
 * numbers that are no votes, or graded answers. An option that only votes have settles the matter.
 */
export async function fileKind(path: string, options: ReadVotesOptions = {}): Promise<FileKind> {
  const { statementColumn, voteColumn, personColumn, ignoreColumns, agree, disagree, pass } = options;
  if (statementColumn || voteColumn || personColumn || ignoreColumns || agree || disagree || pass) return 'votes';
  const entry = await stat(path).catch(() => undefined);
  if (!entry?.isFile() || (await isDebateOrg(path, options))) return 'votes';
  // Either layout's columns help to find the header and the sheet.
  const expect = [PANEL_COLUMNS.person, [...PANEL_COLUMNS.wave, ...COLUMN_NAMES.vote]];
  return withTable(path, { ...options, expect }, kindOfTable);
}
