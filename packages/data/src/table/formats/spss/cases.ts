import { inflateSync } from 'node:zlib';
import { InputError } from '@beliefspace/core';
import { limits } from '../../../limits.js';
import type { Cursor } from '../cursor.js';
import type { Dictionary } from './dictionary.js';

const [UNCOMPRESSED, ZLIB] = [0, 2];
const [PADDING, END, LITERAL, SPACES, SYSTEM_MISSING] = [0, 252, 253, 254, 255];

/** A .zsav file holds its byte codes in zlib blocks, which a table at its end lists. */
function inflate(path: string, cursor: Cursor): Cursor {
  cursor.skip(8);
  cursor.at = cursor.long() + 20;
  const blocks: { start: number; size: number; packedSize: number }[] = [];
  for (let count = cursor.int(); count > 0; count--) {
    cursor.skip(8);
    blocks.push({ start: cursor.long(), size: cursor.int() >>> 0, packedSize: cursor.int() });
  }
  if (blocks.reduce((total, { size }) => total + size, 0) > limits.unpackedBytes) {
    throw new InputError(`${path} unpacks to more than the limit of ${limits.unpackedBytes} bytes. Save it as .sav.`);
  }
  const unpacked = blocks.map(({ start, size, packedSize }) =>
    inflateSync(cursor.data.subarray(start, start + packedSize), { maxOutputLength: size }),
  );
  return cursor.over(Buffer.concat(unpacked));
}

/** Fills one 8-byte slot from the byte codes, and returns false at their end. */
function slotExpander(cursor: Cursor, bias: number): (slots: Buffer, offset: number) => boolean {
  let [at, end] = [0, 0];
  return (slots, offset) => {
    let code = PADDING;
    while (code === PADDING) {
      if (at === end) {
        if (cursor.isAtEnd) return false;
        at = cursor.skip(8);
        end = at + 8;
      }
      code = cursor.data[at++];
    }
    const value = code === SYSTEM_MISSING ? -Number.MAX_VALUE : code - bias;
    if (code === LITERAL) cursor.data.copy(slots, offset, cursor.skip(8), cursor.at);
    else if (code === SPACES) slots.fill(32, offset, offset + 8);
    else if (cursor.isLittleEndian) slots.writeDoubleLE(value, offset);
    else slots.writeDoubleBE(value, offset);
    return code !== END;
  };
}

/** The bytes of each case. They are valid until the next is read. */
export function* readCases(
  path: string,
  { cursor, compression, bias, slotCount, caseCount }: Dictionary,
): Generator<Buffer> {
  let count = 0;
  if (compression === UNCOMPRESSED) {
    for (; count !== caseCount && !cursor.isAtEnd; count++) yield cursor.bytes(8 * slotCount);
  } else {
    const expand = slotExpander(compression === ZLIB ? inflate(path, cursor) : cursor, bias);
    const slots = Buffer.alloc(8 * slotCount);
    for (; count !== caseCount && expand(slots, 0); count++) {
      for (let slot = 1; slot < slotCount; slot++)
        if (!expand(slots, 8 * slot)) throw new Error('it ends inside a case');
      yield slots;
    }
  }
  if (count < caseCount) throw new Error(`it holds ${count} of its ${caseCount} cases`);
}
