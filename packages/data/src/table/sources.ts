import { extname } from 'node:path';
import { InputError } from '@beliefspace/core';
import { explainDamage } from '../files/file-errors.js';
import { readDelimited } from './formats/delimited.js';
import { readJsonRecords } from './formats/json-records.js';
import type { SourceRows, TableOptions, TableSource } from './table.js';

/** A format's library is loaded only when such a file is met. */
const FORMATS: [extensions: RegExp, name: string, load: () => Promise<TableSource>][] = [
  [/^\.xls[xm]$/, 'an xlsx workbook', async () => (await import('./formats/xlsx/index.js')).readXlsx],
  [/^\.(parquet|pq)$/, 'Parquet', async () => (await import('./formats/parquet.js')).readParquet],
  [/^\.(arrows?|feather|ipc)$/, 'Arrow', async () => (await import('./formats/arrow.js')).readArrow],
  [/^\.z?sav$/, 'an SPSS file', async () => (await import('./formats/spss/index.js')).readSpss],
  [/^\.dta$/, 'a Stata file', async () => (await import('./formats/stata/index.js')).readStata],
  [/^\.(jsonl?|ndjson)$/, 'JSON', async () => readJsonRecords],
];

async function* readSource(path: string, options: TableOptions): AsyncGenerator<SourceRows> {
  const extension = extname(path).toLowerCase();
  if (/^\.(zip|gz|bz2|xz|7z)$/.test(extension)) throw new InputError(`${path} is an archive. Unpack it first.`);
  if (/^\.(xlsb?|ods|numbers|sas7bdat|por|rds|rda|rdata)$/.test(extension)) {
    throw new InputError(
      `${path}: ${extension} files are not read. Save it as CSV, xlsx, Parquet, SPSS .sav or Stata .dta.`,
    );
  }
  const [, name, load] = FORMATS.find(([extensions]) => extensions.test(extension)) ?? [];
  if (!name || !load) return yield* readDelimited(path, options);
  const read = await load();
  try {
    yield* read(path, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    throw explainDamage(error, path, name);
  }
}

/** The rows of a file of any format, titles and header included, trimmed and without blank rows. */
export async function* readRows(path: string, options: TableOptions): AsyncGenerator<SourceRows> {
  for await (const batch of readSource(path, options)) {
    options.signal?.throwIfAborted();
    const { cells, numbers } = batch;
    let kept = 0;
    for (let index = 0; index < cells.length; index++) {
      const row = cells[index];
      let length = 0;
      for (let column = 0; column < row.length; column++) {
        row[column] = row[column].trim();
        length += row[column].length;
      }
      if (length === 0) continue;
      cells[kept] = row;
      numbers[kept++] = numbers[index];
    }
    cells.length = numbers.length = kept;
    yield batch;
  }
}
