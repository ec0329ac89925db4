import { InputError } from '@beliefspace/core';
import { isObject, type JsonObject, jsonShape, parseJson } from '../../files/json.js';
import { splitJson } from '../../files/split-json.js';
import { streamLines } from '../../files/text.js';
import { limits } from '../../limits.js';
import { toCell } from '../cells.js';
import type { SourceRows, TableOptions } from '../table.js';
import { inBatches } from './batches.js';

/** A double would round an id of 16 digits or more, and so make two people one. */
function keepLongIntegers(text: string): string {
  if (!/:\s*-?\d{16}/.test(text)) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|:\s*(-?\d{16,})(?=\s*[,}])/g, (all, digits) =>
    digits ? `:"${digits}"` : all,
  );
}

async function* readRecords(path: string, encoding?: string): AsyncGenerator<[JsonObject, number][]> {
  let count = 0;
  const numbered = (value: unknown): [JsonObject, number] => {
    if (isObject(value)) return [value, ++count];
    throw new InputError(`${path}, row ${count + 1} is no JSON object. Write each row as {"column": value, ...}.`);
  };
  if ((await jsonShape(path, encoding)) === 'array') {
    for await (const text of splitJson(path, '[]', encoding)) {
      yield (parseJson(keepLongIntegers(text), path) as unknown[]).map(numbered);
    }
    return;
  }
  for await (const lines of streamLines(path, encoding)) {
    yield lines.map((line) =>
      numbered(line.trim() ? parseJson(keepLongIntegers(line), `${path}, row ${count + 1},`) : {}),
    );
  }
}

/** JSON Lines, or a JSON array of objects. A record may lack keys, so a first pass finds the columns. */
export async function* readJsonRecords(path: string, { encoding, signal }: TableOptions): AsyncGenerator<SourceRows> {
  const positions = new Map<string, number>();
  for await (const records of readRecords(path, encoding)) {
    signal?.throwIfAborted();
    for (const [record] of records) {
      for (const key of Object.keys(record)) if (!positions.has(key)) positions.set(key, positions.size);
    }
    if (positions.size > limits.columns) {
      throw new InputError(`${path} has more than the limit of ${limits.columns} keys. Write one record per vote.`);
    }
  }
  const columns = [...positions.keys()].map((name) => ({ name: name.trim() }));
  const toRow = (record: JsonObject): string[] => {
    const row = new Array<string>(columns.length).fill('');
    for (const key of Object.keys(record)) row[positions.get(key) as number] = toCell(record[key]);
    return row;
  };
  for await (const records of readRecords(path, encoding)) {
    yield* inBatches(records.length, records[0]?.[1], (index) => toRow(records[index][0]), columns);
  }
}
