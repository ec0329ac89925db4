import { InputError, quote } from '@beliefspace/core';
import { assertStatementLength } from '../limits.js';
import { parseNumber } from '../table/cells.js';
import { columnKey } from '../table/columns.js';
import { readRows } from '../table/sources.js';
import type { FileOptions } from '../table/table.js';

/** Pairs of sentences with the similarity that people gave them. */
export interface SimilarityPairs {
  first: string[];
  second: string[];
  score: number[];
}

const NAMES = [['sentence1'], ['sentence2'], ['score', 'label', 'similarityscore']];

/** The positions of both sentences and the score, if this row names them. */
function namedColumns(row: readonly string[]): number[] | undefined {
  const positions = NAMES.map((names) => row.findIndex((cell) => names.includes(columnKey(cell))));
  return positions.includes(-1) ? undefined : positions;
}

/** The STS benchmark: rows of sentence, sentence and score, without a header or under `sentence1,sentence2,score`. */
export async function readSimilarityPairs(path: string, options: FileOptions = {}): Promise<SimilarityPairs> {
  const pairs: SimilarityPairs = { first: [], second: [], score: [] };
  let positions: number[] | undefined;
  let stray: InputError | undefined;
  for await (const { cells, numbers, columns, separator } of readRows(path, options)) {
    positions ??= columns && namedColumns(columns.map(({ name }) => name));
    for (const [index, row] of cells.entries()) {
      const [first, second, cell = ''] = (positions ?? [0, 1, 2]).map((position) => row[position]);
      const score = parseNumber(cell, separator === ';');
      const place = `${path}, row ${numbers[index]}`;
      if (first && second && !Number.isNaN(score) && (positions || !row.slice(3).some(Boolean))) {
        if (stray) throw stray;
        for (const text of [first, second]) assertStatementLength(text, place);
        pairs.first.push(first.normalize());
        pairs.second.push(second.normalize());
        pairs.score.push(score);
        continue;
      }
      const fault = `${place} (${quote(row.join(' '))}) is not two sentences and a score. Correct or remove it.`;
      if (positions || pairs.score.length > 0) throw new InputError(fault);
      positions = namedColumns(row);
      // Whatever stands above a header is a title. Without a header, only a single cell is.
      if (positions) stray = undefined;
      else if (row.filter(Boolean).length > 1) stray ??= new InputError(fault);
    }
  }
  if (pairs.score.length < 2) {
    throw stray ?? new InputError(`${path} holds fewer than two rows of sentence, sentence and score. Check the file.`);
  }
  return pairs;
}
