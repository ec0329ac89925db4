import { Cursor } from '../cursor.js';

// The layout is that of "System File Format" in the GNU PSPP Developers Guide. Text stays in bytes here, because the
// record that names its encoding comes last.

export interface VariableRecord {
  /** Its first 8-byte slot in a case. */
  slot: number;
  /** 0 for a number, else the length of the text. */
  width: number;
  /** The print format: its type in the third byte, its width in the second. */
  format: number;
  name: Buffer;
  label?: Buffer;
  missingRange?: [number, number];
  missing: Buffer[];
  valueLabels: [value: Buffer, label: Buffer][];
}

export interface Dictionary {
  /** Stands at the first case. */
  cursor: Cursor;
  compression: number;
  /** -1 if unknown. */
  caseCount: number;
  bias: number;
  slotCount: number;
  variables: VariableRecord[];
  /** The extension records by subtype. */
  extensions: Map<number, Buffer>;
}

const [VARIABLE, VALUE_LABELS, DOCUMENT, EXTENSION, END] = [2, 3, 6, 7, 999];

function repeat<T>(count: number, read: () => T): T[] {
  const values: T[] = [];
  while (values.length < count) values.push(read());
  return values;
}

function readVariable(cursor: Cursor, slot: number): VariableRecord {
  const [width, hasLabel, missingCount, format] = repeat(5, () => cursor.int());
  const name = cursor.bytes(8);
  const label = hasLabel ? cursor.counted() : undefined;
  cursor.skip(-(label?.length ?? 0) & 3);
  const missing = repeat(Math.abs(missingCount), () => cursor.bytes(8));
  const [low, high] = missingCount < 0 ? missing.splice(0, 2).map((bytes) => cursor.double(bytes)) : [];
  return {
    slot,
    width,
    format,
    name,
    label,
    missing,
    missingRange: missingCount < 0 ? [low, high] : undefined,
    valueLabels: [],
  };
}

function readValueLabels(cursor: Cursor, slots: readonly VariableRecord[]): void {
  const labels = repeat(cursor.int(), (): [Buffer, Buffer] => {
    const value = cursor.bytes(8);
    const label = cursor.bytes(cursor.bytes(1)[0]);
    cursor.skip(-(label.length + 1) & 7);
    return [value, label];
  });
  cursor.skip(4);
  for (const index of repeat(cursor.int(), () => cursor.int())) slots[index - 1].valueLabels = labels;
}

export function readDictionary(data: Buffer): Dictionary {
  if (!/^\$FL[23]/.test(data.toString('latin1', 0, 4))) throw new Error('it does not start with $FL2');
  const cursor = new Cursor(data, [2, 3].includes(data.readInt32LE(64)));
  cursor.skip(72);
  const [compression, , caseCount] = repeat(3, () => cursor.int());
  const bias = cursor.double(cursor.bytes(8));
  cursor.skip(84);
  const slots: VariableRecord[] = [];
  const extensions = new Map<number, Buffer>();
  for (let type = cursor.int(); type !== END; type = cursor.int()) {
    if (type === VARIABLE) slots.push(readVariable(cursor, slots.length));
    else if (type === VALUE_LABELS) readValueLabels(cursor, slots);
    else if (type === DOCUMENT) cursor.skip(80 * cursor.int());
    else if (type === EXTENSION) extensions.set(cursor.int(), cursor.bytes(cursor.int() * cursor.int()));
    else throw new Error(`unknown record ${type}`);
  }
  cursor.skip(4);
  if (slots.length === 0) throw new Error('it has no variables');
  // A width of -1 marks a slot that continues a text.
  const variables = slots.filter(({ width }) => width >= 0);
  return { cursor, compression, caseCount, bias, slotCount: slots.length, variables, extensions };
}
