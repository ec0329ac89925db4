/** A slot holds a text's hash, where its bytes start in the pool, their number, and its code. 0 bytes mark a free slot. */
const [HASH, START, SIZE, CODE, SLOT] = [0, 1, 2, 3, 4];

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Texts are in UTF-16, so after the last four bytes at most two remain. */
function hashOf(view: DataView, start: number, size: number): number {
  let hash = size & 2 ? view.getUint16(start + size - 2, true) : 0;
  for (let at = start; at + 4 <= start + size; at += 4) {
    hash = Math.imul(((hash << 13) | (hash >>> 19)) ^ view.getInt32(at, true), 0x9e3779b1);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 15);
}

function isSame(a: DataView, aStart: number, b: DataView, bStart: number, size: number): boolean {
  let at = 0;
  for (; at + 4 <= size; at += 4) if (a.getInt32(aStart + at, true) !== b.getInt32(bStart + at, true)) return false;
  return at === size || a.getUint16(aStart + at, true) === b.getUint16(bStart + at, true);
}

/**
 * Remembers a code for each distinct text of a column. A `Map` would take half of a large file's time, mostly in
 * waiting for its scattered keys, so this hash table keeps them side by side and looks up many cells at once.
 */
export class ColumnCoder {
  #slots = new Int32Array(64 * SLOT);
  #count = 0;
  #pool = Buffer.alloc(1024);
  #poolView = viewOf(this.#pool);
  #poolEnd = 0;

  /** The code of each cell, or -1 for a blank one. `codeOf` is asked once for each new text. */
  code(cells: readonly string[], codeOf: (text: string, index: number) => number): Int32Array {
    const bytes = Buffer.from(cells.join(''), 'utf16le');
    const view = viewOf(bytes);
    const hashes = new Int32Array(cells.length);
    for (let i = 0, start = 0; i < cells.length; start += 2 * cells[i++].length) {
      hashes[i] = hashOf(view, start, 2 * cells[i].length);
    }
    // These two loops only bring slots and texts into the processor's cache, many at a time.
    const codes = new Int32Array(cells.length);
    for (let i = 0; i < cells.length; i++) codes[i] = this.#slots[this.#home(hashes[i]) + START];
    for (let i = 0; i < cells.length; i++)
      codes[i] =
        this.#pool[codes[i]] | this.#pool[codes[i] + cells[i].length] | this.#pool[codes[i] + 2 * cells[i].length];

    for (let i = 0, start = 0; i < cells.length; start += 2 * cells[i++].length) {
      const size = 2 * cells[i].length;
      const slot = this.#find(hashes[i], view, start, size);
      if (size === 0) codes[i] = -1;
      else if (this.#slots[slot + SIZE] > 0) codes[i] = this.#slots[slot + CODE];
      else {
        codes[i] = codeOf(cells[i], i);
        this.#add(slot, hashes[i], bytes.subarray(start, start + size), codes[i]);
      }
    }
    return codes;
  }

  #home(hash: number): number {
    return (hash << 2) & (this.#slots.length - 1);
  }

  /** The slot that holds this text, or else the free one where it belongs. */
  #find(hash: number, view: DataView, start: number, size: number): number {
    const slots = this.#slots;
    let slot = this.#home(hash);
    for (; slots[slot + SIZE] > 0; slot = (slot + SLOT) & (slots.length - 1)) {
      if (slots[slot + HASH] !== hash || slots[slot + SIZE] !== size) continue;
      if (isSame(view, start, this.#poolView, slots[slot + START], size)) break;
    }
    return slot;
  }

  #add(slot: number, hash: number, text: Buffer, code: number): void {
    if (this.#poolEnd + text.length > this.#pool.length) {
      this.#pool = Buffer.concat([this.#pool], 2 * (this.#poolEnd + text.length));
      this.#poolView = viewOf(this.#pool);
    }
    this.#slots.set([hash, this.#poolEnd, text.length, code], slot);
    this.#poolEnd += text.copy(this.#pool, this.#poolEnd);
    if (2 * SLOT * ++this.#count < this.#slots.length) return;
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + SIZE] === 0) continue;
      const to = this.#find(old[from + HASH], this.#poolView, old[from + START], old[from + SIZE]);
      this.#slots.set(old.subarray(from, from + SLOT), to);
    }
  }
}
