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
