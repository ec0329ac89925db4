import lz4 from 'lz4js';

const [HAS_SIZE, HAS_BLOCK_CHECKSUMS] = [8, 16];

/** Unpacks an LZ4 frame. lz4js's own loop over the blocks garbles frames with block checksums, which Polars writes. */
export function decompressLz4Frame(frame: Uint8Array): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const flags = view.getUint8(4);
  const blocks: { start: number; length: number; isStored: boolean }[] = [];
  for (let at = flags & HAS_SIZE ? 15 : 7; view.getInt32(at, true) !== 0; ) {
    const word = view.getInt32(at, true);
    const length = word & 0x7fffffff;
    blocks.push({ start: at + 4, length, isStored: word < 0 });
    at += length + (flags & HAS_BLOCK_CHECKSUMS ? 8 : 4);
  }
  // The second byte of the descriptor gives the most that a block unpacks to.
  const output = new Uint8Array(blocks.length * 4 ** (4 + (view.getUint8(5) >> 4)));
  let end = 0;
  for (const { start, length, isStored } of blocks) {
    if (isStored) output.set(frame.subarray(start, start + length), end);
    end = isStored ? end + length : lz4.decompressBlock(frame, output, start, length, end);
  }
  return output.slice(0, end);
}
