import { InputError, type MessageParts, option, quote } from '@beliefspace/core';
import { withoutNumber } from '../panel/labels.js';
import { meansNoAnswer } from '../panel/no-answer.js';
import { isBlank, parseNumber } from '../table/cells.js';
import { labelOf } from '../table/columns.js';
import type { Column } from '../table/table.js';
import type { Vote } from './ballots.js';
import type { ReadVotesOptions } from './options.js';

const graded = (word: string): string[] => ['strongly', 'somewhat', 'slightly'].map((grade) => `${grade} ${word}`);

const USUAL = {
  agree: ['1', 'agree', 'agreed', 'pro', 'yes', 'y', 'true', ...graded('agree')],
  disagree: ['-1', 'disagree', 'disagreed', 'con', 'no', 'n', 'false', ...graded('disagree')],
  pass: [
    '0',
    'pass',
    'tie',
    'tied',
    'skip',
    'abstain',
    'neutral',
    'unsure',
    'not sure',
    'no opinion',
    'undecided',
    'neither agree nor disagree',
  ],
};
const STANCES = [
  ['agree', 1],
  ['disagree', -1],
  ['pass', 0],
] as const;

export const SPELLING_OPTIONS = [option('agree'), ', ', option('disagree'), ' and ', option('pass')];

function spellingKey(text: string): string {
  const plain = text.normalize('NFKC').trim();
  const number = parseNumber(plain);
  return Number.isNaN(number) ? plain.toLowerCase().replace(/\s+/g, ' ') : String(number);
}

type Reading = Vote | 'blank' | 'unknown';

function readOther(label: string): Reading {
  const wording = withoutNumber(label);
  return isBlank(label) || meansNoAnswer(wording) ? 'blank' : 'unknown';
}

/** Reads the cells of a table as votes. */
export class Spelling {
  readonly #named = new Map<string, Vote>();
  readonly #usual = new Map<string, Vote>();

  constructor(options: Pick<ReadVotesOptions, 'agree' | 'disagree' | 'pass'> = {}) {
    for (const [name, stance] of STANCES) {
      for (const value of options[name] ?? []) {
        if ((this.#named.get(spellingKey(value)) ?? stance) !== stance) {
          throw new InputError(`${quote(value)} stands in more than one of `, ...SPELLING_OPTIONS, '. Keep one.');
        }
        this.#named.set(spellingKey(value), stance);
      }
      if (!options[name]) for (const value of USUAL[name]) this.#usual.set(value, stance);
    }
  }

  /** What the cells of this column mean. Under a value label it is the label that counts, unless the code is named. */
  reader(column: Column): ColumnReader {
    const seen = new Map<string, Reading>();
    const reader: ColumnReader = {
      hasBareZero: false,
      hasDisagree: false,
      read: (cell) => {
        const known = seen.get(cell);
        if (known !== undefined) return known;
        const label = labelOf(column, cell);
        const key = spellingKey(label);
        const named = this.#named.get(spellingKey(cell)) ?? this.#named.get(key);
        const reading =
          named ?? this.#usual.get(key) ?? this.#usual.get(spellingKey(withoutNumber(label))) ?? readOther(label);
        reader.hasBareZero ||= key === '0' && named === undefined && reading === 0;
        reader.hasDisagree ||= reading === -1;
        if (reading !== 'unknown' || seen.size < 1000) seen.set(cell, reading);
        return reading;
      },
    };
    return reader;
  }
}

export interface ColumnReader {
  read(cell: string): Reading;
  /** A 0 was read as a pass although nothing says that it is one. */
  hasBareZero: boolean;
  hasDisagree: boolean;
}

/** Where nobody disagrees, 0 may well be how the file spells it. */
export function assertZeroIsClear(path: string, readers: readonly ColumnReader[]): void {
  if (!readers.some(({ hasBareZero }) => hasBareZero) || readers.some(({ hasDisagree }) => hasDisagree)) return;
  throw new InputError(
    `${path} has votes of 0 and none of -1, so 0 could mean disagree or pass. Give `,
    option('disagree', '0'),
    ' or ',
    option('pass', '0'),
    '.',
  );
}

export function unknownVote(
  path: string,
  row: number,
  column: Column,
  cell: string,
  ...more: MessageParts
): InputError {
  return new InputError(
    `${path}, row ${row}, column ${quote(column.name)}: ${quote(labelOf(column, cell))} is not a vote. Use agree, ` +
      'disagree and pass, or 1, -1 and 0, or name your values with ',
    ...SPELLING_OPTIONS,
    '.',
    ...more,
  );
}
