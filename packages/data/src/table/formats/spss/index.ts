import { readFile } from 'node:fs/promises';
import type { SourceRows, TableOptions } from '../../table.js';
import { readCases } from './cases.js';
import { readDictionary } from './dictionary.js';
import { readVariables } from './variables.js';

/** An SPSS file, in either byte order. sav-reader ignores the encoding, and cannot read compressed files. */
export async function* readSpss(path: string, { encoding }: TableOptions): AsyncGenerator<SourceRows> {
  const dictionary = readDictionary(await readFile(path));
  const variables = readVariables(path, dictionary, encoding);
  const columns = variables.map(({ column }) => column);
  let batch: SourceRows = { cells: [], numbers: [], columns };
  let count = 0;
  for (const slots of readCases(path, dictionary)) {
    batch.cells.push(variables.map(({ read }) => read(slots)));
    batch.numbers.push(++count);
    if (batch.cells.length < 256) continue;
    yield batch;
    batch = { cells: [], numbers: [], columns };
  }
  yield batch;
}
