import { InputError } from '@beliefspace/core';
import Papa from 'papaparse';
import { streamText } from '../../files/text.js';
import { limits } from '../../limits.js';
import type { SourceRows, TableOptions } from '../table.js';

/** The comma is last, so that it loses a tie: it also stands in text and in numbers. */
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_LENGTH = 2 ** 18;

/** Papa Parse knows a quoted cell only by its very first character, so spaces before the quote must go. */
function unpad(text: string, separator: string): string {
  return text.replace(new RegExp(`(^|[${separator}\n]) *((?:"[^"]*(?:"|$))+)`, 'g'), '$1$2');
}

function parse(text: string, delimiter: string, isPartial: boolean, preview = 0): Papa.ParseResult<string[]> {
  // The so-called fast mode, which splits lines, is the slower one in V8.
  return new Papa.Parser({ delimiter, newline: '\n', preview, fastMode: false }).parse(text, 0, isPartial);
}

/** The separator that gives most rows one and the same number of cells. Papa Parse's guess is misled by title rows. */
function findSeparator(sample: string): string {
  const scores = SEPARATORS.map((separator) => {
    const rowsOfWidth = new Map<number, number>();
    for (const { length } of parse(unpad(sample, separator), separator, false, 200).data) {
      if (length > 1) rowsOfWidth.set(length, (rowsOfWidth.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...rowsOfWidth.values());
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

/** CSV and its kin, streamed. */
export async function* readDelimited(path: string, { encoding }: TableOptions): AsyncGenerator<SourceRows> {
  let separator: string | undefined;
  let isPadded = false;
  let pending = '';
  let rowCount = 0;
  const take = (isPartial: boolean): SourceRows => {
    if (!separator) {
      const sample = pending.slice(0, 4 * SAMPLE_LENGTH);
      separator = findSeparator(sample);
      isPadded = parse(sample, separator, false).data.some((row) => row.some((cell) => cell.startsWith(' ')));
    }
    const text = isPadded ? unpad(pending, separator) : pending;
    const { data, errors, meta } = parse(text, separator, isPartial);
    const error = errors.find(({ row = 0 }) => row < data.length);
    if (error) {
      throw new InputError(
        `${path}, row ${rowCount + (error.row ?? 0) + 1}: a quoted cell does not end where it should. The file is ` +
          'cut short, or a quotation mark inside the cell is not doubled.',
      );
    }
    pending = text.slice(meta.cursor);
    if (pending.length > limits.rowLength) {
      throw new InputError(
        `${path}, row ${rowCount + data.length + 1} is longer than the limit of ${limits.rowLength} characters. ` +
          'Look for a quotation mark that is never closed.',
      );
    }
    return { cells: data, numbers: data.map(() => ++rowCount), separator };
  };
  let wanted = SAMPLE_LENGTH;
  for await (const text of streamText(path, encoding)) {
    pending += text;
    if (pending.length < wanted) continue;
    yield take(true);
    // An unfinished row is parsed again with the next piece. Doubling keeps that linear in its length.
    wanted = Math.min(2 * pending.length, limits.rowLength + 1);
  }
  yield take(false);
}
