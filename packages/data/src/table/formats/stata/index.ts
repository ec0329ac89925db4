import { readFile } from 'node:fs/promises';
import { createDecoder } from '../../../files/text.js';
import { float32Cell, toCell } from '../../cells.js';
import type { Column, SourceRows, TableOptions } from '../../table.js';
import { inBatches } from '../batches.js';
import { type Layout, readLayout, untilZero, type Variable } from './layout.js';

const EPOCH = Date.UTC(1960, 0);
const DAY = 86_400_000;

/** Above these, a value is one of the missing values `.` and `.a` to `.z`. */
const LARGEST = {
  byte: 100,
  int: 32_740,
  long: 2_147_483_620,
  float: 2 ** 127 - 2 ** 103,
  double: 2 ** 1023 - 2 ** 970,
};

function numberReader(
  { data, isLittleEndian: little }: Layout['cursor'],
  type: keyof typeof LARGEST,
): (at: number) => number {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  return {
    byte: (at: number) => view.getInt8(at),
    int: (at: number) => view.getInt16(at, little),
    long: (at: number) => view.getInt32(at, little),
    float: (at: number) => view.getFloat32(at, little),
    double: (at: number) => view.getFloat64(at, little),
  }[type];
}

/** A long text stands in its row as the variable and row at which it was first used. */
function longTextReader({ release, cursor, longTexts }: Layout): (at: number) => Buffer {
  const variableBytes = { 117: 4, 118: 2 }[release] ?? 3;
  return (at) => {
    const place = cursor.over(cursor.data.subarray(at, at + 8));
    return longTexts.get(`${place.unsigned(variableBytes)},${place.unsigned(8 - variableBytes)}`) ?? Buffer.of();
  };
}

/** Reads the cell that starts at a byte of the rows. */
function cellReader(
  layout: Layout,
  { type, width, format }: Variable,
  text: (bytes: Buffer) => string,
): (at: number) => string {
  if (type === 'text') return (at) => text(untilZero(layout.cursor.data.subarray(at, at + width)));
  if (type === 'strL') {
    const read = longTextReader(layout);
    return (at) => text(read(at));
  }
  const [read, largest] = [numberReader(layout.cursor, type), LARGEST[type]];
  const unit = /^%-?t[cC]/.test(format) ? 1 : /^%-?t?d/.test(format) ? DAY : 0;
  const spell = unit
    ? (value: number) => toCell(new Date(EPOCH + unit * value))
    : type === 'float'
      ? float32Cell
      : toCell;
  return (at) => {
    const value = read(at);
    return value <= largest ? spell(value) : '';
  };
}

/** A Stata file. Its text is UTF-8 from Stata 14; earlier files declare no encoding, and most are from Windows. */
export async function* readStata(path: string, { encoding }: TableOptions): AsyncGenerator<SourceRows> {
  const layout = readLayout(await readFile(path));
  const decode = createDecoder(path, encoding ?? (layout.release >= 118 ? 'utf-8' : 'windows-1252'));
  const text = (bytes: Buffer): string => (decode(bytes) + decode()).trim();
  const labelSets = new Map(
    [...layout.valueLabels].map(([name, labels]) => [
      name,
      new Map(
        labels.flatMap(([value, label]) =>
          value <= LARGEST.long && label.length > 0 ? [[String(value), text(label)]] : [],
        ),
      ),
    ]),
  );
  const columns = layout.variables.map(({ name, label, labelSet }): Column => {
    const valueLabels = labelSets.get(labelSet);
    return {
      name: text(name),
      ...(label.length > 0 && { label: text(label) }),
      ...(valueLabels?.size && { valueLabels }),
    };
  });
  let rowWidth = 0;
  const fields = layout.variables.map((variable) => {
    rowWidth += variable.width;
    return { offset: rowWidth - variable.width, read: cellReader(layout, variable, text) };
  });
  yield* inBatches(
    layout.rowCount,
    1,
    (row) => fields.map(({ offset, read }) => read(row * rowWidth + offset)),
    columns,
  );
}
