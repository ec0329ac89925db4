import { InputError } from '@beliefspace/core';
import { streamLines } from '../files/text.js';
import { assertStatementLength } from '../limits.js';
import type { FileOptions } from '../table/table.js';

/** The trimmed lines of a text file. Blank lines at its end are left out; others stay, so that positions hold. */
export async function readLines(path: string, { encoding }: FileOptions = {}): Promise<string[]> {
  const lines: string[] = [];
  for await (const batch of streamLines(path, encoding)) {
    for (const line of batch) {
      assertStatementLength(line, `${path}, line ${lines.length + 1}`);
      lines.push(line.trim().normalize());
    }
  }
  lines.length = lines.findLastIndex(Boolean) + 1;
  if (lines.length === 0) throw new InputError(`${path} is empty. Give one text on each line.`);
  return lines;
}
