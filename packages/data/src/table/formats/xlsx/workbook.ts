import { posix } from 'node:path';
import { limits } from '../../../limits.js';
import { type Archive, openArchive, type XmlHandlers } from './archive.js';

// The parts and their tags are those of ECMA-376, part 1 (SpreadsheetML).
// read-excel-file is no use here: it overflows the stack on a large sheet, and checks no checksum.

export interface Workbook {
  archive: Archive;
  sheets: { name: string; part: string }[];
  sharedTexts: string[];
  /** By a cell's style: whether its number is a date or a percentage, or else how many digits zeros pad it to. */
  styles: { isDate: boolean; isPercent: boolean; digits: number }[];
  /** The time of day number 0, in milliseconds. */
  epoch: number;
  /** The program that wrote it leaves formulas to whichever opens it. */
  awaitsCalculation: boolean;
}

/** Gathers what stands in `<t>` and `<v>`, without the reading aids in `<rPh>`. `take` hands it over and starts anew. */
export function textGatherer(): Required<XmlHandlers> & { take(): string } {
  let [gathered, isText, isAid, isInline] = ['', false, false, false];
  const enter = (tag: string, isInside: boolean): void => {
    if (tag === 'is') isInline = true;
    else if (tag === 't' || (tag === 'v' && !isInline)) isText = isInside;
    else if (tag === 'rPh') isAid = isInside;
  };
  return {
    open(tag) {
      // Some programs give an inline text a value too.
      if (tag === 'is') gathered = '';
      enter(tag, true);
    },
    close: (tag) => enter(tag, false),
    text(text) {
      if (isText && !isAid) gathered += text;
      if (gathered.length > limits.rowLength) throw new Error('a cell is longer than any that Excel writes');
    },
    take() {
      const text = gathered;
      gathered = '';
      isInline = false;
      if (!/_x|\r/.test(text)) return text;
      const unescaped = text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      return unescaped.replace(/\r+\n?/g, '\n');
    },
  };
}

async function readSharedTexts(archive: Archive, part: string): Promise<string[]> {
  const texts: string[] = [];
  const gatherer = textGatherer();
  await archive.read(part, {
    ...gatherer,
    close: (tag) => (tag === 'si' ? texts.push(gatherer.take()) : gatherer.close(tag)),
  });
  return texts;
}

function describeFormat(id: number, code?: string): Workbook['styles'][number] {
  const isBuiltInDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  const symbols = code?.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  const isDate =
    symbols === undefined ? isBuiltInDate : /[dy]|h.*m|m.*s/i.test(symbols) && !/\[[hms]+\]/i.test(code ?? '');
  return {
    isDate,
    isPercent: symbols?.includes('%') ?? (id === 9 || id === 10),
    digits: /^0{1,30}$/.exec(code ?? '')?.[0].length ?? 0,
  };
}

async function readStyles(archive: Archive, part: string): Promise<Workbook['styles']> {
  const codes = new Map<string, string>();
  const styles: Workbook['styles'] = [];
  let list = '';
  await archive.read(part, {
    open(tag, { numFmtId, formatCode }) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(tag)) list = tag;
      if (tag === 'numFmt' && list === 'numFmts') codes.set(numFmtId, formatCode);
      if (tag === 'xf' && list === 'cellXfs') styles.push(describeFormat(Number(numFmtId), codes.get(numFmtId)));
    },
  });
  return styles;
}

/** The parts that one part links to, each by its id and by its type. The archive itself is the part without a name. */
async function linkedParts(archive: Archive, part = ''): Promise<Map<string, string>> {
  const { dir, base } = posix.parse(part);
  const parts = new Map<string, string>();
  await archive.read(posix.join(dir, '_rels', `${base}.rels`), {
    open(tag, { Id, Type, Target }) {
      if (tag !== 'Relationship') return;
      for (const key of [Id, posix.basename(Type)]) parts.set(key, posix.resolve('/', dir, Target).slice(1));
    },
  });
  return parts;
}

export async function openWorkbook(path: string): Promise<Workbook> {
  const archive = await openArchive(path);
  const main = (await linkedParts(archive)).get('officeDocument') ?? 'xl/workbook.xml';
  const parts = await linkedParts(archive, main);
  const sheets: Workbook['sheets'] = [];
  let epoch = Date.UTC(1899, 11, 30);
  let awaitsCalculation = false;
  await archive.read(main, {
    open(tag, attributes) {
      if (tag === 'calcPr') awaitsCalculation = /^(1|true)$/.test(attributes.fullCalcOnLoad);
      if (tag === 'workbookPr' && /^(1|true)$/.test(attributes.date1904)) epoch = Date.UTC(1904, 0, 1);
      const [, id = ''] = Object.entries(attributes).find(([name]) => name.endsWith(':id')) ?? [];
      if (tag === 'sheet') sheets.push({ name: attributes.name, part: parts.get(id) ?? '' });
    },
  });
  if (sheets.length === 0) throw new Error('it lists no sheet');
  const sharedTexts = await readSharedTexts(archive, parts.get('sharedStrings') ?? '');
  return {
    archive,
    sheets,
    sharedTexts,
    styles: await readStyles(archive, parts.get('styles') ?? ''),
    epoch,
    awaitsCalculation,
  };
}
