import { createDecoder } from '../../../files/text.js';
import { toCell } from '../../cells.js';
import type { Column } from '../../table.js';
import type { Dictionary, VariableRecord } from './dictionary.js';

export interface Variable {
  column: Column;
  /** Its cell, from the bytes of one case. */
  read(slots: Buffer): string;
}

const [MACHINE, LONG_NAMES, LONG_TEXTS, ENCODING, TEXT_LABELS, TEXT_MISSING] = [3, 13, 14, 20, 21, 22];
/** The code pages whose label is not `windows-` and their number. Old releases write 2 or 3 for ASCII. */
const CODE_PAGES: Record<number, string> = {
  2: 'ascii',
  3: 'ascii',
  20127: 'ascii',
  28591: 'latin1',
  65001: 'utf-8',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
};
const DATE_FORMATS = new Set([20, 22, 23, 24, 28, 29, 30, 38, 39, 41]);
const LEADING_ZEROS_FORMAT = 16;
const EPOCH = Date.UTC(1582, 9, 14);

function declaredEncoding({ extensions, cursor }: Dictionary): string {
  const [name, machine] = [extensions.get(ENCODING), extensions.get(MACHINE)];
  if (name) return name.toString('latin1');
  const page = machine ? cursor.over(machine.subarray(28)).int() : 2;
  return CODE_PAGES[page] ?? `windows-${page}`;
}

function textReader(path: string, encoding: string): (bytes: Buffer) => string {
  const decode = createDecoder(path, encoding);
  return (bytes) => {
    const text = decode(bytes.subarray(0, bytes.findLastIndex((byte) => byte > 32) + 1));
    try {
      decode();
    } catch {
      // SPSS cuts a text to its width in bytes, even in the middle of a character.
    }
    return text.trim();
  };
}

function numberToCell(value: number, format: number): string {
  if (value === -Number.MAX_VALUE) return '';
  if (DATE_FORMATS.has(format >> 16)) return toCell(new Date(EPOCH + 1000 * value));
  return format >> 16 === LEADING_ZEROS_FORMAT ? toCell(value).padStart((format >> 8) & 255, '0') : toCell(value);
}

/** Texts longer than 8 bytes have their value labels and missing values in records of their own. */
function addLongTextRecords(
  { extensions, cursor }: Dictionary,
  find: (name: Buffer) => VariableRecord | undefined,
): void {
  const [labels, missing] = [TEXT_LABELS, TEXT_MISSING].map((type) => cursor.over(extensions.get(type) ?? Buffer.of()));
  while (!labels.isAtEnd) {
    const record = find(labels.counted());
    labels.skip(4);
    for (let count = labels.int(); count > 0; count--) {
      const entry: [Buffer, Buffer] = [labels.counted(), labels.counted()];
      record?.valueLabels.push(entry);
    }
  }
  while (!missing.isAtEnd) {
    const [record, count, length] = [find(missing.counted()), missing.bytes(1)[0], missing.int()];
    for (let index = 0; index < count; index++) {
      const value = missing.bytes(length);
      record?.missing.push(value);
    }
  }
}

function describe(
  record: VariableRecord,
  cellOf: (value: Buffer) => string,
  text: (bytes: Buffer) => string,
): Omit<Column, 'name'> {
  const { label, valueLabels, missing, missingRange: [low, high] = [] } = record;
  const codes = new Set(missing.map((value) => cellOf(value)));
  const isInRange = (cell: string): boolean =>
    cell !== '' && Number(cell) >= (low as number) && Number(cell) <= (high as number);
  return {
    ...(label && { label: text(label) }),
    ...(valueLabels.length > 0 && {
      valueLabels: new Map(valueLabels.map(([value, name]) => [cellOf(value), text(name)])),
    }),
    ...((codes.size > 0 || low !== undefined) && { isMissing: (cell: string) => codes.has(cell) || isInRange(cell) }),
  };
}

/** The file's columns, and how to read each from a case. */
export function readVariables(
  path: string,
  dictionary: Dictionary,
  encoding = declaredEncoding(dictionary),
): Variable[] {
  const { cursor, extensions, variables: records } = dictionary;
  const text = textReader(path, encoding);
  // Short names are matched as bytes: they too may end inside a character.
  const shortName = (bytes: Buffer): string => bytes.toString('latin1').replace(/ +$/, '');
  const [longNames, longWidths] = [LONG_NAMES, LONG_TEXTS].map((type) => {
    const pairs = (extensions.get(type)?.toString('latin1') ?? '').replaceAll('\0', '').split('\t');
    return new Map(pairs.map((pair) => pair.split('=') as [string, string]));
  });
  const nameOf = ({ name }: VariableRecord): string =>
    text(Buffer.from(longNames.get(shortName(name)) ?? shortName(name), 'latin1'));
  addLongTextRecords(dictionary, (name) => records.find((record) => nameOf(record) === text(name)));

  const variables: Variable[] = [];
  for (let index = 0; index < records.length; ) {
    const record = records[index];
    // A text of more than 255 bytes is spread over several variables, one for every 252 bytes of its width.
    const segments = records.slice(
      index,
      index + Math.max(1, Math.ceil(Number(longWidths.get(shortName(record.name))) / 252) || 1),
    );
    index += segments.length;
    const numberAt = (bytes: Buffer, offset = 0): string => numberToCell(cursor.double(bytes, offset), record.format);
    variables.push({
      column: { name: nameOf(record), ...describe(record, record.width ? text : numberAt, text) },
      read: record.width
        ? (slots) => text(Buffer.concat(segments.map(({ slot, width }) => slots.subarray(8 * slot, 8 * slot + width))))
        : (slots) => numberAt(slots, 8 * record.slot),
    });
  }
  return variables;
}
