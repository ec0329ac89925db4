const SLOTS = 2 ** 20;

/** A hash of a text's ends and of a few characters between them. */
function slotOf(text: string): number {
  const { length } = text;
  const stride = 1 + (length >> 3);
  let hash = length;
  for (let at = 0; at < length; at += at < 4 || at + stride + 8 > length ? 1 : stride) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash & (SLOTS - 1);
}

/** The numbers of texts, whatever their Unicode form. */
export class TextIndex {
  readonly #guesses = new Int32Array(SLOTS);
  readonly #texts: string[] = [];
  readonly #indices = new Map<string, number>();

  get(text: string): number | undefined {
    const index = this.#indices.get(text) ?? this.#indices.get(text.normalize());
    if (index !== undefined) this.#guesses[slotOf(text)] = index;
    return index;
  }

  /** `text` is in Unicode's composed form. */
  set(text: string, index: number): void {
    this.#texts[index] = text;
    this.#indices.set(text, index);
    this.#guesses[slotOf(text)] = index;
  }

  /**
   * The numbers of a whole column's cells, with -1 for some, which `get` may yet know. Looking up one cell at a time
   * mostly waits for memory. Here each step is a loop of its own, so the processor waits for many cells at once.
   */
  guess(rows: readonly string[][], column: number): Int32Array {
    const [guesses, texts] = [this.#guesses, this.#texts];
    const found = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) found[i] = slotOf(rows[i][column]);
    for (let i = 0; i < rows.length; i++) found[i] = guesses[found[i]];
    for (let i = 0; i < rows.length; i++) if (texts[found[i]]?.length !== rows[i][column].length) found[i] = -1;
    for (let i = 0; i < rows.length; i++) if (found[i] >= 0 && texts[found[i]] !== rows[i][column]) found[i] = -1;
    return found;
  }
}
