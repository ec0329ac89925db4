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
        " (Excel's CSV) or ",
        option('encoding', 'utf-16le'),
        ' (Unicode text, Qualtrics TSV), or save it as UTF-8.',
      );
    }
  };
}

/** A file's text piece by piece, with every line end as `\n`. */
export async function* streamText(path: string, encoding?: string): AsyncGenerator<string> {
  const decode = createDecoder(path, encoding);
  let afterReturn = false;
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 16 })) {
      const whole = decode(bytes);
      const text = afterReturn && whole.startsWith('\n') ? whole.slice(1) : whole;
      if (whole) afterReturn = whole.endsWith('\r');
      yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
    }
    yield decode();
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
