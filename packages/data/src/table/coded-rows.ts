import { ByteCoder } from './byte-coder.js';
import { detach } from './cells.js';
import { type ScannedRows, scanPlainCsv, spanText } from './formats/plain-csv.js';
import type { TableStream } from './table.js';

/** Some rows of columns whose cells repeat, as positions in each column's list of texts. */
export interface CodedRows {
  count: number;
  numbers: ArrayLike<number>;
  codes: Int32Array[];
  /** The lists grow from batch to batch. A text may stand in one several times. */
  texts: readonly string[][];
  /** The cell of the column that is not coded, perhaps as a number where it is all digits. */
  uncoded(row: number): string | number;
}

function digitsOrText({ bytes }: ScannedRows, start: number, end: number): string | number {
  let value = 0;
  let at = start;
  for (; at < end && bytes[at] >= 48 && bytes[at] <= 57; at++) value = 10 * value + (bytes[at] - 48);
  return at === end && at > start && end - start < 16 ? value : spanText(bytes, start, end);
}

/** Codes as much of a CSV file as is regular. Returns the number of the last row that it gave, or Infinity for all. */
async function* codeBytes(
  { path, columns, plain }: TableStream,
  coded: readonly number[],
  uncoded: number,
  texts: string[][],
): AsyncGenerator<CodedRows, number> {
  if (!plain) return 0;
  const coders = coded.map(() => new ByteCoder());
  const batches = scanPlainCsv(path, { ...plain, width: columns.length }, uncoded < 0 ? coded : [...coded, uncoded]);
  let last = 0;
  try {
    for (;;) {
      const { done, value: batch } = await batches.next();
      if (done) return batch ? Infinity : last;
      plain.signal?.throwIfAborted();
      const { bytes, count, numbers, spans } = batch;
      const known = texts[0].length;
      const codes = coders.map((coder, column) => {
        const { starts, ends } = spans[column];
        return coder.code(
          bytes,
          spans[column],
          count,
          (row) => texts[column].push(spanText(bytes, starts[row], ends[row])) - 1,
        );
      });
      // This may be a blank row or a repeated header, which `rows` leaves out.
      if (texts[0].slice(known).some((text) => text === '' || text === columns[coded[0]].name)) return last;
      const { starts, ends } = spans[spans.length - 1];
      yield { count, numbers, codes, texts, uncoded: (row) => digitsOrText(batch, starts[row], ends[row]) };
      last = numbers[count - 1] ?? last;
    }
  } finally {
    await batches.return(false);
  }
}

/** A table's rows with the columns at `coded` as codes, and one more, or -1, as it is. Use each batch before the next. */
export async function* codeRows(
  table: TableStream,
  coded: readonly number[],
  uncoded: number,
): AsyncGenerator<CodedRows> {
  const texts = coded.map((): string[] => []);
  const done = yield* codeBytes(table, coded, uncoded, texts);
  if (done === Infinity) return;
  const known = coded.map(() => new Map<string, number>());
  for await (const batch of table.rows) {
    const first = batch.numbers.findIndex((number) => number > done);
    if (first < 0) continue;
    const [cells, numbers] = [batch.cells.slice(first), batch.numbers.slice(first)];
    const codes = coded.map((position, column) => {
      const own = new Int32Array(cells.length);
      for (let row = 0; row < cells.length; row++) {
        let code = known[column].get(cells[row][position]);
        if (code === undefined) {
          code = texts[column].push(detach(cells[row][position])) - 1;
          known[column].set(texts[column][code], code);
        }
        own[row] = code;
      }
      return own;
    });
    yield { count: cells.length, numbers, codes, texts, uncoded: (row) => cells[row][uncoded] };
  }
}
