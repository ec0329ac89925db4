/** A slot holds a cell's hash, where its bytes start in the pool, their number plus one, and its code. */
const [HASH, START, SIZE, CODE, SLOT] = [0, 1, 2, 3, 4];

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Some cells of one column: where each starts and ends in a file's bytes, and a hash of them. */
export interface Spans {
  starts: Int32Array;
  ends: Int32Array;
  hashes: Int32Array;
}

/** Both views must go on for four bytes after the cell. */
function isSame(a: DataView, aStart: number, b: DataView, bStart: number, size: number): boolean {
  let differences = 0;
  let at = 0;
  for (; at + 4 <= size; at += 4) differences |= a.getInt32(aStart + at, true) ^ b.getInt32(bStart + at, true);
  const rest = (a.getInt32(aStart + at, true) ^ b.getInt32(bStart + at, true)) & ((1 << (8 * (size - at))) - 1);
  return (differences | rest) === 0;
}

/** Remembers a code for each distinct cell of a column by its bytes, so that only new ones are made into strings. */
export class ByteCoder {
  #slots = new Int32Array(64 * SLOT);
  #count = 0;
  #pool = Buffer.alloc(1024);
  #poolView = viewOf(this.#pool);
  #poolEnd = 0;

  /** The codes of the first `count` cells. `codeOf` is asked once for each new one. */
  code(bytes: Buffer, { starts, ends, hashes }: Spans, count: number, codeOf: (index: number) => number): Int32Array {
    const view = viewOf(bytes);
    const codes = new Int32Array(count);
    for (let from = 0; from < count; from += 64) {
      const to = Math.min(from + 64, count);
      // These two loops only bring slots and cells into the processor's cache, many at a time.
      for (let i = from; i < to; i++) codes[i] = this.#slots[this.#home(hashes[i]) + START];
      for (let i = from; i < to; i++) codes[i] = this.#pool[codes[i]] | this.#pool[codes[i] + ends[i] - starts[i] + 3];
      for (let i = from; i < to; i++) {
        const slot = this.#find(hashes[i], view, starts[i], ends[i] - starts[i]);
        if (this.#slots[slot + SIZE] > 0) codes[i] = this.#slots[slot + CODE];
        else {
          codes[i] = codeOf(i);
          this.#add(slot, hashes[i], bytes.subarray(starts[i], ends[i]), codes[i]);
        }
      }
    }
    return codes;
  }

  #home(hash: number): number {
    return (hash << 2) & (this.#slots.length - 1);
  }

  /** The slot that holds this cell, or else the free one where it belongs. */
  #find(hash: number, view: DataView, start: number, size: number): number {
    const slots = this.#slots;
    let slot = this.#home(hash);
    for (; slots[slot + SIZE] > 0; slot = (slot + SLOT) & (slots.length - 1)) {
      if (slots[slot + HASH] !== hash || slots[slot + SIZE] !== size + 1) continue;
      if (isSame(view, start, this.#poolView, slots[slot + START], size)) break;
    }
    return slot;
  }

  #add(slot: number, hash: number, cell: Buffer, code: number): void {
    if (this.#poolEnd + cell.length + 4 > this.#pool.length) {
      this.#pool = Buffer.concat([this.#pool], 2 * (this.#poolEnd + cell.length + 4));
      this.#poolView = viewOf(this.#pool);
    }
    this.#slots.set([hash, this.#poolEnd, cell.length + 1, code], slot);
    this.#poolEnd += cell.copy(this.#pool, this.#poolEnd);
    if (SLOT * ++this.#count < 0.7 * this.#slots.length) return;
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    this.#slots = slots;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + SIZE] === 0) continue;
      const to = this.#find(old[from + HASH], this.#poolView, old[from + START], old[from + SIZE] - 1);
      for (let field = 0; field < SLOT; field++) slots[to + field] = old[from + field];
    }
  }
}
