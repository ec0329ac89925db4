import { createReadStream } from 'node:fs';
import { InputError, option } from '@beliefspace/core';
import { limits } from '../limits.js';
import { explainFileError } from './file-errors.js';

/** A decoder that throws an `InputError` on bytes that the encoding does not have. Call it without bytes at the end. */
export function createDecoder(path: string, encoding = 'utf-8'): (bytes?: Uint8Array) => string {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(
      `${path} cannot be read as "${encoding}". Give an `,
      option('encoding'),
      ' such as utf-8, windows-1252 or utf-16le.',
    );
  }
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new InputError(
        `${path} is not valid ${encoding} text. Name its encoding, such as `,
        option('encoding', 'windows-1252'),
        " (Excel's CSV), or save it as UTF-8.",
      );
    }
  };
}

/** Refuses a file whose first bytes are no text. Only UTF-16 has more than a few stray control bytes. */
function refuseBinary(path: string, bytes: Buffer, encoding = ''): void {
  const start = bytes.toString('latin1', 0, 4096);
  const controls = bytes.subarray(0, start.length).filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  const isPdf = start.startsWith('%PDF-');
  if (!isPdf && (/^utf-?16/i.test(encoding) || controls < Math.max(3, start.length / 100))) return;
  if (/^([^\0]\0){4}/.test(start))
    throw new InputError(
      `${path} looks like UTF-16 without a byte-order mark. Give `,
      option('encoding', 'utf-16le'),
      '.',
    );
  throw new InputError(
    `${path} is ${isPdf ? 'a PDF' : 'a binary file'}, and not text. Export the table as CSV, or if it is a workbook or ` +
      'a file of SPSS, Stata, Parquet or Arrow, give it its usual extension.',
  );
}

/** A file's text piece by piece, with every line end as `\n`. A byte-order mark settles the encoding. */
export async function* streamText(path: string, encoding?: string): AsyncGenerator<string> {
  let decode: ReturnType<typeof createDecoder> | undefined;
  let afterReturn = false;
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 16 })) {
      if (!decode) {
        // A mark is not ASCII, and the library takes 20 ms to load.
        const marked = bytes[0] > 127 && (await import('@exodus/bytes/encoding-lite.js')).getBOMEncoding(bytes);
        const declared = marked || encoding;
        refuseBinary(path, bytes, declared);
        decode = createDecoder(path, declared);
      }
      const whole = decode(bytes);
      const text = afterReturn && whole.startsWith('\n') ? whole.slice(1) : whole;
      if (whole) afterReturn = whole.endsWith('\r');
      yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    }
    yield decode?.() ?? '';
  } catch (error) {
    throw explainFileError(error, 'read', path);
  }
}

/** A file's lines, some at a time. */
export async function* streamLines(path: string, encoding?: string): AsyncGenerator<string[]> {
  let pending = '';
  for await (const text of streamText(path, encoding)) {
    const lines = text.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    if (pending.length > limits.rowLength) {
      throw new InputError(`${path} has a line longer than the limit of ${limits.rowLength} characters. Split it.`);
    }
    yield lines;
  }
  yield [pending];
}
