import { Cursor } from '../cursor.js';

// The layouts are those of Stata's "help dta": formats 113 to 115 (Stata 8 to 12), and 117 to 119 (13 and later).

type StorageType = 'byte' | 'int' | 'long' | 'float' | 'double' | 'text' | 'strL';

export interface Variable {
  type: StorageType;
  /** Its bytes in a row. */
  width: number;
  name: Buffer;
  format: string;
  /** The name of its set of value labels. */
  labelSet: string;
  label: Buffer;
}

export interface Layout {
  release: number;
  /** Stands at the first row. */
  cursor: Cursor;
  rowCount: number;
  variables: Variable[];
  /** By the name of the set. */
  valueLabels: Map<string, [value: number, label: Buffer][]>;
  /** The long texts, by `variable,row`. */
  longTexts: Map<string, Buffer>;
}

const NUMBERS: [StorageType, number][] = [
  ['byte', 1],
  ['int', 2],
  ['long', 4],
  ['float', 4],
  ['double', 8],
];
const STRL = 32_768;

/** Texts end at their first zero byte. */
export const untilZero = (bytes: Buffer): Buffer => (bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes);

function storage(code: number, release: number): Pick<Variable, 'type' | 'width'> {
  const [type, width] =
    NUMBERS[release < 117 ? code - 251 : 65_530 - code] ?? (code === STRL ? ['strL', 8] : ['text', code]);
  if (type === 'text' && (code === 0 || code > 2045)) throw new Error(`unknown type ${code}`);
  return { type, width };
}

const isAt = ({ data, at }: Cursor, text: string): boolean => data.toString('latin1', at, at + text.length) === text;

/** Passes over the tags that formats from 117 put around each part. */
function expectTags(cursor: Cursor, tags: string): void {
  if (!isAt(cursor, tags)) throw new Error(`it lacks ${tags}`);
  cursor.skip(tags.length);
}

function readOldHeader(data: Buffer): { release: number; cursor: Cursor; count: number; rowCount: number } {
  const cursor = new Cursor(data, data[1] === 2);
  cursor.skip(4);
  const [count, rowCount] = [cursor.unsigned(2), cursor.unsigned(4)];
  cursor.skip(81 + 18);
  return { release: data[0], cursor, count, rowCount };
}

function readHeader(data: Buffer): ReturnType<typeof readOldHeader> {
  if ([111, 113, 114, 115].includes(data[0]) && data[2] === 1) return readOldHeader(data);
  const start = /^<stata_dta><header><release>(11[789])<\/release><byteorder>([LM])SF<\/byteorder><K>/.exec(
    data.toString('latin1', 0, 80),
  );
  if (!start) throw new Error('it is in none of the formats of Stata 8 and later');
  const [release, cursor] = [Number(start[1]), new Cursor(data, start[2] === 'L')];
  cursor.skip(start[0].length);
  const count = cursor.unsigned(release === 119 ? 4 : 2);
  expectTags(cursor, '</K><N>');
  const rowCount = cursor.unsigned(release === 117 ? 4 : 8);
  expectTags(cursor, '</N><label>');
  cursor.skip(cursor.unsigned(release === 117 ? 1 : 2));
  expectTags(cursor, '</label><timestamp>');
  cursor.skip(cursor.unsigned(1));
  expectTags(cursor, '</timestamp></header><map>');
  cursor.skip(14 * 8);
  expectTags(cursor, '</map>');
  return { release, cursor, count, rowCount };
}

function readLabelSet(cursor: Cursor, nameWidth: number): [string, [number, Buffer][]] {
  const length = cursor.int();
  const name = untilZero(cursor.bytes(nameWidth)).toString('latin1');
  cursor.skip(3);
  const set = cursor.over(cursor.bytes(length));
  const [count, textLength] = [set.int(), set.int()];
  const [offsets, values] = [0, 1].map(() => set.over(set.bytes(4 * count)));
  const text = set.bytes(textLength);
  return [name, Array.from({ length: count }, () => [values.int(), untilZero(text.subarray(offsets.int()))])];
}

/** Everything but the rows. */
export function readLayout(data: Buffer): Layout {
  const { release, cursor, count, rowCount } = readHeader(data);
  const isTagged = release >= 117;
  const within = <T>(tag: string, read: () => T): T => {
    if (isTagged) expectTags(cursor, `<${tag}>`);
    const value = read();
    if (isTagged) expectTags(cursor, `</${tag}>`);
    return value;
  };
  const texts = (tag: string, width: number): Buffer[] =>
    within(tag, () => Array.from({ length: count }, () => untilZero(cursor.bytes(width))));
  if (count === 0 || count > data.length) throw new Error('it has no variables');
  const nameWidth = release >= 118 ? 129 : 33;
  const types = within('variable_types', () => Array.from({ length: count }, () => cursor.unsigned(isTagged ? 2 : 1)));
  const names = texts('varnames', nameWidth);
  within('sortlist', () => cursor.skip((count + 1) * (release === 119 ? 4 : 2)));
  const formats = texts('formats', release >= 118 ? 57 : release >= 114 ? 49 : 12);
  const labelSets = texts('value_label_names', nameWidth);
  const labels = texts('variable_labels', release >= 118 ? 321 : 81);
  const variables = types.map((code, i) => ({
    ...storage(code, release),
    name: names[i],
    format: formats[i].toString('latin1'),
    labelSet: labelSets[i].toString('latin1'),
    label: labels[i],
  }));
  within('characteristics', () => {
    if (isTagged) while (isAt(cursor, '<ch>')) within('ch', () => cursor.counted());
    else for (let type = 1; type !== 0; cursor.counted()) type = cursor.unsigned(1);
  });
  const rows = within('data', () => cursor.bytes(rowCount * variables.reduce((total, { width }) => total + width, 0)));
  const longTexts: Layout['longTexts'] = new Map();
  within('strls', () => {
    while (isTagged && isAt(cursor, 'GSO')) {
      cursor.skip(3);
      const key = `${cursor.unsigned(4)},${cursor.unsigned(release === 117 ? 4 : 8)}`;
      cursor.skip(1);
      longTexts.set(key, untilZero(cursor.counted()));
    }
  });
  const valueLabels: Layout['valueLabels'] = new Map();
  within('value_labels', () => {
    while (isTagged ? isAt(cursor, '<lbl>') : !cursor.isAtEnd)
      valueLabels.set(...within('lbl', () => readLabelSet(cursor, nameWidth)));
  });
  return { release, cursor: cursor.over(rows), rowCount, variables, valueLabels, longTexts };
}
