import { isUtf8 } from 'node:buffer';
import { open } from 'node:fs/promises';
import { type Spans, viewOf } from '../byte-coder.js';

// Papa Parse makes a string of every cell, which is most of the time for millions of votes. This scanner only finds
// the cells. It knows regular UTF-8 CSV alone, and leaves everything else, and every message, to `readDelimited`.

const [LINE_FEED, RETURN, SPACE, QUOTE] = [10, 13, 32, 34];
const ONES = 0x01010101;
const PIECE_BYTES = 2 ** 18;
const BATCH_ROWS = 2 ** 12;

/** Rows of a piece of the file. All of it is overwritten by the next batch. */
export interface ScannedRows {
  bytes: Buffer;
  count: number;
  numbers: Int32Array;
  /** For each wanted column. A span holds a cell's quotation marks too. */
  spans: Spans[];
}

/** The text of a scanned cell, as `readRows` would give it. */
export function spanText(bytes: Buffer, start: number, end: number): string {
  if (bytes[start] !== QUOTE) return bytes.toString('utf8', start, end).trim();
  return bytes
    .toString('utf8', start + 1, end - 1)
    .replaceAll('""', '"')
    .replace(/\r\n?/g, '\n')
    .trim();
}

class Scanner implements ScannedRows {
  readonly bytes = Buffer.alloc(PIECE_BYTES + 16);
  readonly numbers = new Int32Array(BATCH_ROWS);
  readonly spans: Spans[];
  count = 0;
  /** Where the next row starts. */
  at = 0;
  rowNumber = 0;
  isIrregular = false;
  readonly #view = viewOf(this.bytes);
  /** By position, with one spare for all columns that are not wanted. */
  readonly #targets: Spans[];

  constructor(
    readonly separator: number,
    readonly width: number,
    readonly firstRow: number,
    wanted: readonly number[],
  ) {
    const create = (): Spans => ({
      starts: new Int32Array(BATCH_ROWS),
      ends: new Int32Array(BATCH_ROWS),
      hashes: new Int32Array(BATCH_ROWS),
    });
    this.#targets = new Array(width).fill(create());
    for (const position of wanted) this.#targets[position] = create();
    this.spans = wanted.map((position) => this.#targets[position]);
  }

  /** Scans a batch of the rows that end before `end`. Line feeds and a quotation mark must follow, to stop the loops. */
  scan(end: number): void {
    const { bytes, separator, width } = this;
    const view = this.#view;
    let count = 0;
    while (count < BATCH_ROWS && this.at < end) {
      let at = this.at;
      let column = 0;
      for (let next = separator; next === separator; column++) {
        const start = at;
        const isQuoted = bytes[at] === QUOTE;
        const stops = Math.imul(isQuoted ? QUOTE : separator, ONES);
        const controls = isQuoted ? 0 : (RETURN + 1) * ONES;
        let hash = 0;
        if (isQuoted) at++;
        for (;;) {
          // Four bytes at a time: the lowest flag marks the first that is a stop or a control character.
          const word = view.getInt32(at, true);
          const flags = (((word - controls) & ~word) | (((word ^ stops) - ONES) & ~(word ^ stops))) & 0x80808080;
          const mixed = (hash << 13) | (hash >>> 19);
          if (flags === 0) {
            hash = Math.imul(mixed ^ word, 0x9e3779b1);
            at += 4;
            continue;
          }
          const taken = (31 - Math.clz32(flags & (0 - flags))) >> 3;
          hash = Math.imul(mixed ^ (word & ((1 << (8 * taken)) - 1)), 0x9e3779b1);
          at += taken;
          if (isQuoted) at++;
          next = bytes[at];
          if (isQuoted ? next !== QUOTE : next === separator || next === LINE_FEED || next === RETURN) break;
          at++;
        }
        if (column < width) {
          const { starts, ends, hashes } = this.#targets[column];
          starts[count] = start;
          ends[count] = at;
          hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
          hashes[count] = hash ^ (hash >>> 15);
        }
        if (bytes[start] === SPACE && bytes.subarray(start, at).includes(QUOTE)) this.isIrregular = true;
        at++;
      }
      const isBlank = at - this.at === column;
      if (bytes[at - 1] === RETURN) at++;
      if (at > end) break;
      const isData = this.rowNumber + 1 >= this.firstRow && !isBlank;
      if (bytes[at - 1] !== LINE_FEED || (isData && column !== width)) this.isIrregular = true;
      if (this.isIrregular) break;
      this.at = at;
      this.numbers[count] = ++this.rowNumber;
      if (isData) count++;
    }
    this.count = count;
  }
}

/** Scans the `wanted` columns from row `firstRow` on. Returns whether it reached the end, or else stops at an irregular row. */
export async function* scanPlainCsv(
  path: string,
  layout: { separator: string; width: number; firstRow: number },
  wanted: readonly number[],
): AsyncGenerator<ScannedRows, boolean> {
  const scanner = new Scanner(layout.separator.charCodeAt(0), layout.width, layout.firstRow, wanted);
  const { bytes } = scanner;
  const file = await open(path);
  try {
    for (let [kept, isFirst] = [0, true]; kept < PIECE_BYTES; isFirst = false) {
      const { bytesRead } = await file.read(bytes, kept, PIECE_BYTES - kept);
      if (bytesRead + kept === 0) return true;
      let end = kept + bytesRead;
      if (bytesRead === 0) bytes[end++] = LINE_FEED;
      bytes.write('\n"\n', end);
      scanner.at = isFirst && bytes.toString('utf8', 0, 3) === '\ufeff' ? 3 : 0;
      do {
        const start = scanner.at;
        scanner.scan(end);
        if (!isUtf8(bytes.subarray(start, scanner.at))) return false;
        yield scanner;
        if (scanner.isIrregular) return false;
      } while (scanner.count === BATCH_ROWS);
      if (bytesRead === 0) return scanner.at === end;
      kept = bytes.copy(bytes, 0, scanner.at, end);
    }
    return false;
  } finally {
    await file.close();
  }
}
