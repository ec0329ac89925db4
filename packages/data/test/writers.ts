import { tableFromArrays, tableToIPC } from 'apache-arrow';
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

export const delimited = (rows, separator = ',', end = '\n') =>
  rows
    .map(
      (row) =>
        row.map((cell) => (/[",;|\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(separator) + end,
    )
    .join('');

const records = ([header, ...rows]) => rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
const columns = ([header, ...rows]) => header.map((name, i) => [name, rows.map((row) => row[i])]);

export const sheetXml = (rows) => {
  const cell = (text) =>
    `<c t="inlineStr"><is><t>${text.replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`)}</t></is></c>`;
  return rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('');
};

/** A workbook from the XML of each sheet's rows, and of further parts by their type. */
export function workbook(sheets, parts = {}) {
  const names = Object.keys(sheets);
  const link = (id, type) => `<Relationship Id="${id}" Type="x/${type}" Target="${id}.xml"/>`;
  const links = [
    ...names.map((_, i) => link(`s${i}`, 'worksheet')),
    ...Object.keys(parts).map((type) => link(type, type)),
  ];
  const files = {
    'xl/workbook.xml': `<workbook>${names.map((name, i) => `<sheet name="${name}" r:id="s${i}"/>`).join('')}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    ...Object.fromEntries(names.map((name, i) => [`xl/s${i}.xml`, `<sheetData>${sheets[name]}</sheetData>`])),
    ...Object.fromEntries(Object.entries(parts).map(([type, xml]) => [`xl/${type}.xml`, xml])),
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}

/** Rows of text, the first being the header, by the name of the file that holds them. */
export const writers = {
  'plain.csv': (rows) => delimited(rows),
  'excel.csv': (rows) => `\ufeffsep=;\r\n${delimited(rows, ';', '\r\n')};;\r\n`,
  'titled.csv': (rows) => `Our survey\nExported,2024-01-31\n\n${delimited(rows, ', ', '\r')}`,
  'tabs.TSV': (rows) => delimited(rows, '\t').trimEnd() + (rows.at(-1).at(-1) ? '' : '\t'.repeat(rows[0].length)),
  'lines.jsonl': (rows) =>
    records(rows)
      .map((record) => JSON.stringify(record))
      .join('\n'),
  'array.json': (rows) => JSON.stringify(records(rows), null, 1),
  'book.xlsx': (rows) => workbook({ Empty: '', Data: sheetXml([['Our survey'], [], ...rows]) }),
  'file.arrow': (rows) => tableToIPC(tableFromArrays(Object.fromEntries(columns(rows))), 'file'),
  'stream.arrows': (rows) => tableToIPC(tableFromArrays(Object.fromEntries(columns(rows))), 'stream'),
  'groups.parquet': (rows) =>
    new Uint8Array(
      parquetWriteBuffer({
        columnData: columns(rows).map(([name, data]) => ({ name, data, type: 'STRING' })),
        rowGroupSize: 3,
      }),
    ),
};

/** An uncompressed SPSS file of numeric variables: `{ name: { values, label, labels, missing } }`. */
export function sav(variables) {
  const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
  const doubles = (values) => Buffer.from(Float64Array.from(values, (value) => value ?? -Number.MAX_VALUE).buffer);
  const padded = (bytes, unit) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & (unit - 1), 32)]);
  const entries = Object.entries(variables);
  const rows = entries[0][1].values.map((_, row) => entries.map(([, { values }]) => values[row]));
  return Buffer.concat([
    Buffer.from('$FL2'.padEnd(64)),
    ints(2, entries.length, 0, 0, rows.length),
    doubles([100]),
    Buffer.alloc(84, 32),
    ...entries.flatMap(([name, { label, missing = [] }]) => [
      ints(2, 0, label ? 1 : 0, missing.length, 0x50800, 0x50800),
      padded(Buffer.from(name), 8),
      ...(label ? [ints(Buffer.byteLength(label)), padded(Buffer.from(label), 4)] : []),
      doubles(missing),
    ]),
    ...entries.flatMap(([, { labels }], position) =>
      labels
        ? [
            ints(3, Object.keys(labels).length),
            ...Object.entries(labels).flatMap(([code, text]) => [
              doubles([Number(code)]),
              padded(Buffer.concat([Buffer.of(Buffer.byteLength(text)), Buffer.from(text)]), 8),
            ]),
            ints(4, 1, position + 1),
          ]
        : [],
    ),
    ints(7, 20, 1, 5),
    Buffer.from('UTF-8'),
    ints(999, 0),
    doubles(rows.flat()),
  ]);
}

/** A table from its columns by name, as rows under a header. */
export const rowsOf = (table) => [
  Object.keys(table),
  ...Object.values(table)[0].map((_, row) => Object.values(table).map((cells) => String(cells[row] ?? ''))),
];

/** A Qualtrics CSV of `{ name: [wording, import id, cells] }`. */
export function qualtrics(questions, own = {}) {
  const cells = Object.values(questions)[0][2];
  const all = {
    StartDate: ['Start Date', 'startDate', cells.map(() => '2025-03-01 10:00:00')],
    Status: ['Response Type', 'status', own.status ?? cells.map(() => 0)],
    ResponseId: ['Response ID', '_recordId', cells.map((_, row) => `R_${row}`)],
    DistributionChannel: ['Distribution Channel', 'distributionChannel', own.channel ?? cells.map(() => 'anonymous')],
    ...questions,
  };
  const entries = Object.entries(all).map(([name, [text, id, rest]]) => [
    name,
    [text, `{"ImportId":"${id}"}`, ...rest],
  ]);
  return delimited(rowsOf(Object.fromEntries(entries)));
}
