import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { InputError } from '@beliefspace/core';
import { Parser } from 'htmlparser2';
import yauzl, { type Entry } from 'yauzl';
import { createDecoder } from '../../../files/text.js';
import { limits } from '../../../limits.js';

/** Tags are given without their namespace prefix. */
export interface XmlHandlers {
  open(tag: string, attributes: Record<string, string>): void;
  close?(tag: string): void;
  text?(text: string): void;
}

export interface Archive {
  /** Parses one part, and pauses after each piece of it. A part that does not exist is empty. */
  stream(name: string, handlers: XmlHandlers): AsyncGenerator<void>;
  /** Parses a part, or with `from` only what follows the first tag of that name, which is far quicker. */
  read(name: string, handlers: XmlHandlers, from?: string): Promise<void>;
}

const local = (tag: string): string => tag.slice(tag.indexOf(':') + 1);

/** The zip archive of XML parts that a workbook is. yauzl stops a part that outgrows its declared size. */
export async function openArchive(path: string): Promise<Archive> {
  const zip = await yauzl.fromBufferPromise(await readFile(path));
  const entries = new Map<string, Entry>();
  let size = 0;
  for await (const entry of zip.eachEntry()) {
    entries.set(entry.fileName.toLowerCase(), entry);
    if (/\.(xml|rels)$/i.test(entry.fileName)) size += entry.uncompressedSize;
  }
  if (size > limits.unpackedBytes) {
    throw new InputError(
      `${path} unpacks to ${size} bytes, and the limit is ${limits.unpackedBytes}. Save the sheet as CSV.`,
    );
  }
  async function* stream(name: string, { open, close, text }: XmlHandlers, from?: string): AsyncGenerator<void> {
    const entry = entries.get(name.toLowerCase());
    if (!entry || !/\.(xml|rels)$/i.test(name)) return;
    const parser = new Parser(
      {
        onopentag: (tag, attributes) => open(local(tag), attributes),
        onclosetag: (tag) => close?.(local(tag)),
        ontext: text,
      },
      { xmlMode: true },
    );
    const decode = createDecoder(path);
    const start = from && new RegExp(`<(\\w+:)?${from}[ >]`);
    let skipped = start ? '' : undefined;
    let checksum = 0;
    for await (const bytes of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(bytes, checksum);
      let piece = decode(bytes);
      if (start && skipped !== undefined) {
        piece = skipped + piece;
        const at = piece.includes(from) ? piece.search(start) : -1;
        [skipped, piece] = at < 0 ? [piece.slice(-100), ''] : [undefined, piece.slice(at)];
      }
      parser.write(piece);
      yield;
    }
    if (checksum !== entry.crc32) throw new Error(`${name} fails its checksum`);
    parser.end();
    yield;
  }
  return {
    stream,
    async read(name, handlers, from) {
      for await (const _ of stream(name, handlers, from));
    },
  };
}
