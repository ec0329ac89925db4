import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { limits, parseNumber, readTable, toCsv } from '../src/index.js';
import { file, fixture, refused, scratch, shared, testShared } from './scratch.js';
import { delimited, sheetXml, workbook, writers } from './writers.js';

const rowsOf = ({ columns, rowNumbers }) => [
  columns.map(({ name }) => name),
  ...rowNumbers.map((_, row) => columns.map(({ cells }) => cells[row])),
];
const read = async (name, content, options?) => rowsOf(await readTable(file(name, content), options));

describe('what is written is read again', () => {
  const cell = fc
    .string({ unit: fc.constantFrom(...'ab01 ,;|\t"\n\\<&{]é公🌳'), maxLength: 8 })
    .map((text) => text.trim());
  const rows = fc.array(fc.tuple(fc.constantFrom('007', '7', '__proto__'), cell, cell), { minLength: 1, maxLength: 8 });
  test.each(Object.keys(writers))('%s', (name) =>
    fc.assert(
      fc.asyncProperty(rows, async (data) => {
        const table = [['id', 'some text', 'more'], ...data];
        expect(await read(name, writers[name](table))).toEqual(table);
      }),
      { seed: 1, numRuns: 40 },
    ),
  );

  test.each(['excel.csv', 'titled.csv', 'array.json', 'lines.jsonl', 'book.xlsx'])(
    '%s, across many pieces',
    async (name) => {
      const table = [
        ['id', 'text', 'n'],
        ...Array.from({ length: 9000 }, (_, i) => [`${i}`, `"é,\n🌳${'\\'.repeat(i % 67)}"`, '1']),
      ];
      expect(JSON.stringify(await read(name, writers[name](table)))).toBe(JSON.stringify(table));
    },
  );
});

describe("other programs' files", () => {
  const long = `${'Straßen für alle, '.repeat(20)}überall`;
  const names = [
    '.xlsx',
    '-snappy.parquet',
    '-zstd.parquet',
    '-lz4.feather',
    '-zstd.feather',
    '-polars.arrow',
    '.sav',
    '-bytecode.sav',
    '.zsav',
  ];
  test.each(names)('votes%s', async (name) => {
    expect(rowsOf(await readTable(fixture(`votes${name}`)))).toEqual([
      ['person', 'statement', 'vote', 'day', 'weight'],
      ['007', 'Taxes should rise', '1', '2024-01-01', '0.5'],
      ['007', '公园 🌳 & <more>', '-1', '2024-01-02', '1.25'],
      ['7', 'Taxes should rise', '-1', '2024-01-03', '1000000'],
      ['7', long, '1', '2024-01-04', '-2'],
      ['Zoë', long, '0', '2024-01-05', '3'],
      ['Zoë', 'Taxes should rise', '', '2024-01-06', '4'],
    ]);
  });

  test.each(names)('votes%s is refused wherever it is cut', async (name) => {
    const bytes = readFileSync(fixture(`votes${name}`));
    for (const share of [0, 0.01, 0.3, 0.6, 0.9, 0.97]) {
      await refused(readTable(file(`cut${name}`, bytes.subarray(0, share * bytes.length))), /cut short/);
    }
  });

  test.each([
    ['-polars.arrow', 411, 255, /does not end/],
    ['-zstd.parquet', 216, 128, /does not end/],
    ['-snappy.parquet', 1134, 255, /damaged/],
  ])(
    'votes%s is refused with a changed byte at %i',
    (name, at, bits, message) => {
      const bytes = readFileSync(fixture(`votes${name}`));
      bytes[at] ^= bits;
      return refused(read(`changed${name}`, bytes), message);
    },
    120_000,
  );

  test('SPSS gives labels and declared missing values', async () => {
    const [, q1, q2, region] = (await readTable(fixture('labelled.sav'))).columns;
    expect([q1.label, q1.valueLabels.get('2'), q1.cells.filter(q1.isMissing)]).toEqual([
      'Taxes should rise',
      'Disagree',
      ['9'],
    ]);
    expect([q2.label, q2.cells.filter(q2.isMissing)]).toEqual(['Cafés need terraces', ['98']]);
    expect([...region.valueLabels]).toEqual([['north-east', 'North-East']]);
  });

  testShared('files saved by SPSS itself read as in pyreadstat', async () => {
    const { columns } = await readTable(`${shared}data/formats/testdata.sav`);
    const missing = columns.flatMap(({ name, cells, isMissing }) =>
      isMissing ? [[name, [...new Set(cells.filter(isMissing))]]] : [],
    );
    expect(Object.fromEntries(missing)).toEqual({
      numeric_long_label: ['1', '2'],
      factor_numeric: ['-1'],
      factor_n_coded_miss: ['99'],
      string_miss: ['a', 'b'],
      factor_s_coded_miss: ['u'],
    });
    expect(columns).toHaveLength(16);
    expect((await readTable(`${shared}data/formats/electric.sav`)).rowNumbers).toHaveLength(240);
  });

  testShared('both Qualtrics exports lose their extra header rows', async () => {
    for (const name of ['qualtrics_sample', 'qualtrics_sample_legacy']) {
      const { columns } = await readTable(`${shared}data/formats/${name}.csv`);
      expect(columns.find(({ name }) => /^responseid$/i.test(name)).cells).toEqual(['R_2YPOQ602ER1jkf1']);
      expect(columns).toContainEqual({ name: 'Q1', label: 'This is a multiple choice question.', cells: ['2'] });
    }
  });
});

describe('text files', () => {
  test('rows keep the numbers that a spreadsheet shows, and a repeated header goes', async () => {
    const table = await readTable(file('a.csv', 'Title\n\na,b\n1,"x\ny"\n  \na,b\r\n2,z\n'));
    expect([table.rowNumbers, table.columns[1].cells]).toEqual([
      [4, 7],
      ['x\ny', 'z'],
    ]);
  });

  test('a decimal comma is read where it is clear', async () => {
    const { decimalComma, columns } = await readTable(file('a.csv', 'a;b\n1,234;−2,5\n'));
    expect(columns.map(({ cells }) => parseNumber(cells[0], decimalComma))).toEqual([1.234, -2.5]);
    expect(['1,234', '', '0x10', '1 2'].map((cell) => parseNumber(cell))).toEqual([NaN, NaN, NaN, NaN]);
  });

  test.each([
    ['windows-1252', Buffer.from('a,b\n\x93caf\xe9\x94,\x80', 'latin1')],
    ['utf-16le', Buffer.from('aa\tb\n“café”\t€', 'utf16le')],
  ])('%s is refused until it is named', async (encoding, bytes) => {
    await refused(read('a.csv', bytes), `encoding: "${encoding}"`);
    expect((await read('a.csv', bytes, { encoding }))[1]).toEqual(['“café”', '€']);
  });

  test.each([
    ['a.csv', '', /is empty/],
    ['a.csv', 'a,b\n', /no rows/],
    ['a.csv', 'a,b,c\n1,2,3\n4,5', /row 3.*cut short/],
    ['a.csv', 'a,b\n1,"cut', /row 2.*quoted cell/],
    ['a.csv', 'id,text,n\n1,one,2\n2,one, two,3\n', /row 3.*put quotes/],
    ['a.jsonl', '{"a":1}\n{"a":', /row 2.*cut short/],
    ['a.json', '[{"a":1},{"a":2}', /cut short/],
    ['a.xls', 'x', /Save it as CSV/],
    ['a.zip', 'x', /Unpack/],
  ])('%s %j is refused', (name, content, message) => refused(read(name, content), message));

  test('a wrong path is named', async () => {
    await refused(readTable(`${scratch}/none.parquet`), /no such file/);
    await refused(readTable(scratch), /is a folder/);
  });

  test('JSON records may lack keys, and long ids keep their digits', async () => {
    expect(await read('a.jsonl', '{"id":12345678901234567891}\n\n{"id":1,"x":":12345678901234567,"}')).toEqual([
      ['id', 'x'],
      ['12345678901234567891', ''],
      ['1', ':12345678901234567,'],
    ]);
  });

  test('toCsv leaves no formula, and is read again', async () => {
    const text = toCsv(
      ['a', 'b'],
      [
        ['=1+1\nx', -1],
        ['-2', null],
        ['@x, "y"', true],
      ],
    );
    expect((await read('a.csv', text)).slice(1)).toEqual([
      ["'=1+1\nx", '-1'],
      ['-2', ''],
      ['\'@x, "y"', 'true'],
    ]);
  });
});

describe('workbooks', () => {
  const book = workbook({
    Notes: sheetXml([['Read me']]),
    Data: sheetXml([
      ['id', 'x'],
      ['1', '2'],
    ]),
  });

  test('the sheet is the one with the wanted columns, or the one named', async () => {
    expect((await read('a.xlsx', book, { expect: [['id'], ['x']] }))[1]).toEqual(['1', '2']);
    expect((await read('a.xlsx', book, { sheet: 'data' }))[1]).toEqual(['1', '2']);
    await refused(read('a.xlsx', book), /"Notes", "Data" with `sheet`/);
  });

  test('cells read as Excel shows them', async () => {
    const row =
      '<row r="5"><c r="A5" s="1"><v>7</v></c><c r="B5" t="s"><v>0</v></c><c r="D5" t="b"><f>1=1</f><v>1</v></c></row>';
    const content = workbook(
      { Data: sheetXml([[...'abcde']]) + row },
      {
        styles:
          '<s><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></s>',
        sharedStrings: '<sst><si><r><t>&#x1F333; a</t></r><r><t>_x000D_\nb</t></r><rPh><t>aid</t></rPh></si></sst>',
      },
    );
    expect((await read('a.xlsx', content))[1]).toEqual(['007', '🌳 a\nb', '', 'true', '']);
  });

  test('a changed byte is noticed', async () => {
    const damaged = Buffer.from(book);
    damaged[damaged.lastIndexOf('xl/s1.xml') - 30] ^= 1;
    await refused(read('a.xlsx', damaged, { sheet: 'Data' }), /checksum/);
  });
});

describe('limits', () => {
  test('a workbook that unpacks too large', async () => {
    const book = workbook({ Data: '' });
    book.writeUInt32LE(limits.unpackedBytes + 1, book.lastIndexOf('xl/s0.xml') - 22);
    await refused(read('a.xlsx', book), /unpacks to/);
  });
  test('an endless row', () =>
    refused(read('a.csv', `a,b\n1,"${'x'.repeat(limits.rowLength + 2 ** 17)}`), /row 2 is longer/));
  test('too many columns', () =>
    refused(read('a.csv', delimited([Array(limits.columns + 1).fill('a')])), /limit of 100000 columns/));
});
