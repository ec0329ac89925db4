import { createWriteStream } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';

/** The stream is not ended: on a socket, that would cut off the commands that follow in the same script. */
async function writeAll(pieces: Iterable<string>, stream: Writable): Promise<void> {
  // A write's callback gets the error too.
  stream.on('error', () => {});
  for (const piece of pieces) {
    await new Promise<void>((resolve, reject) => stream.write(piece, (error) => (error ? reject(error) : resolve())));
  }
}

/** Prints output that may be longer than a string can be. What cannot be written whole is an error. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  // To a file, `process.stdout` drops the rest of a partial write without a word.
  const stdout = process.stdout instanceof Socket ? process.stdout : createWriteStream('', { fd: 1, autoClose: false });
  await writeAll(pieces, stdout).catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    // A reader such as `head` may close the pipe early.
    if (error.code === 'EPIPE') return;
    console.error(`error: The output is incomplete, as standard output could not be written (${error.message}).`);
    process.exitCode = 2;
  });
}

/** A JSON array in pieces of about 64 KB. */
export function* jsonArray(items: Iterable<unknown>): Generator<string> {
  let piece = '[';
  let separator = '';
  for (const item of items) {
    piece += separator + JSON.stringify(item);
    separator = ',';
    if (piece.length < 2 ** 16) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}]\n`;
}

/** Lines up rows in columns: the first to the left, the rest to the right. */
export function textTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows
    .map((row) =>
      row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join('  '),
    )
    .join('\n');
}
