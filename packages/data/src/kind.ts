import { stat } from 'node:fs/promises';
import { isDebateOrg } from './debate-org/read-debate-org.js';
import { statedNumber } from './panel/answers.js';
import { PANEL_COLUMNS } from './panel/layout.js';
import { panelLimits } from './panel/study.js';
import { isBlank, parseNumber } from './table/cells.js';
import { findColumn, labelOf, matchesName } from './table/columns.js';
import { withTable } from './table/open-table.js';
import type { Column, TableStream } from './table/table.js';
import { COLUMN_NAMES } from './votes/column-names.js';
import type { ReadVotesOptions } from './votes/options.js';
import { polisPart } from './votes/polis-files.js';
import { isLong } from './votes/read-votes.js';
import { Spelling } from './votes/spelling.js';

export type FileKind = 'votes' | 'panel';

export interface KindOptions extends ReadVotesOptions {
  /** Takes a matrix for a survey wherever reading it as votes would drop middle answers as passes. */
  keepMiddle?: boolean;
  /** Takes every table with a row per person for a survey. */
  noMatrix?: boolean;
}

/** A column in which every answer could be a vote. */
interface VoteLike {
  column: Column;
  labels: string[];
}

const VARIABLE_NAME = /^[a-z][\w.]{0,31}$/i;
const MOST_LONG_COLUMNS = 12;
const FEWEST_RESPONDENTS = 20;

/** Whether columns that could be votes are a survey's: variables, or statements that most people were asked. */
function isSurvey(columns: readonly VoteLike[], rows: number, keepMiddle = false): boolean {
  const labels = columns.flatMap((column) => column.labels);
  if (columns.length < 2 || labels.some((label) => /^(pass|skip|abstain|tied?)$/i.test(label))) return false;
  const isDense = labels.length >= (rows * columns.length) / 2;
  const areVariables = columns.every(({ column }) => VARIABLE_NAME.test(column.label ?? column.name));
  if (areVariables && isDense && rows >= FEWEST_RESPONDENTS) return true;
  if (!keepMiddle || columns.length > panelLimits.items) return false;
  const hasZero = labels.some((label) => parseNumber(label) === 0);
  return labels.some((label) => /^(neutral|neither|undecided)/i.test(label)) || (hasZero && (isDense || areVariables));
}

function kindOfTable(
  table: TableStream,
  { personColumn, ignoreColumns = [], keepMiddle, noMatrix }: KindOptions,
): FileKind {
  const has = (names: string[]): boolean => findColumn(table, names) >= 0;
  if (polisPart(table)) return 'votes';
  const { sample } = table;
  const person = findColumn(table, personColumn ? [personColumn] : PANEL_COLUMNS.person);
  const repeatsPeople = person >= 0 && new Set(sample.map((row) => row[person])).size < sample.length;
  // A survey of many columns may have one for the party voted for, and one for comments.
  const isWide = person >= 0 && !repeatsPeople && table.columns.length > MOST_LONG_COLUMNS;
  if (has(COLUMN_NAMES.statement) && has(COLUMN_NAMES.vote) && !isWide) return 'votes';
  if (has(['wave'])) return 'panel';
  const waveNames = PANEL_COLUMNS.wave.filter((name) => !COLUMN_NAMES.time.includes(name));
  // One row per vote, under names that are not all known.
  if (repeatsPeople && isLong(table, {}) && !has(waveNames)) return 'votes';
  const isName = person === findColumn(table, ['name']);
  if (noMatrix || (repeatsPeople && has(isName ? waveNames : PANEL_COLUMNS.wave) && !isLong(table, {}))) return 'panel';
  const spelling = new Spelling();
  const voteLike: VoteLike[] = [];
  let scales = 0;
  table.columns.forEach((column, position) => {
    const isIgnored = ignoreColumns.some((pattern) => matchesName(column.name, pattern));
    if (position === person || column.isRecord || !column.name || isIgnored) return;
    const given = sample.map((row) => row[position]).filter((cell) => !isBlank(labelOf(column, cell)));
    if (given.length === 0) return;
    const labels = given.map((cell) => labelOf(column, cell));
    const { read } = spelling.reader(column);
    if (labels.some((label) => /^(strongly|somewhat|slightly) /i.test(label))) scales++;
    else if (given.every((cell) => read(cell) !== 'unknown')) voteLike.push({ column, labels });
    else if (given.filter((cell) => Number.isNaN(statedNumber(table, cell))).length < given.length / 2) scales++;
  });
  if (scales >= 2 && scales > voteLike.length) return 'panel';
  return isSurvey(voteLike, sample.length, keepMiddle) ? 'panel' : 'votes';
}

/**
 * Tells votes from a panel by a file's first rows. A table is a panel if it has waves, if most of its columns hold
 * numbers that are no votes or graded answers, or if it is a survey whose answers only look like votes. An option that
 * names votes or their columns settles the matter.
 */
export async function fileKind(path: string, options: KindOptions = {}): Promise<FileKind> {
  const { statementColumn, voteColumn, agree, disagree, pass, metaStatements, ignoreStatements } = options;
  if (statementColumn || voteColumn || agree || disagree || pass || metaStatements || ignoreStatements) return 'votes';
  const entry = await stat(path).catch(() => undefined);
  if (!entry?.isFile() || (await isDebateOrg(path, options))) return 'votes';
  // Either layout's columns help to find the header and the sheet.
  const expect = [PANEL_COLUMNS.person, [...PANEL_COLUMNS.wave, ...COLUMN_NAMES.vote]];
  return withTable(path, { ...options, expect }, (table) => kindOfTable(table, options));
}
