/** Rows sorted by a key: those of key `k` are `rows[starts[k]]` up to, but without, `rows[starts[k + 1]]`. */
export interface RowIndex {
  starts: Int32Array;
  rows: Int32Array;
}

/** Indexes rows by keys in 0, ..., `keyCount` - 1, in linear time. Rows with one key keep their order. */
export function indexRows(keys: ArrayLike<number>, keyCount: number): RowIndex {
  const starts = new Int32Array(keyCount + 1);
  for (let row = 0; row < keys.length; row++) starts[keys[row] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const next = starts.slice();
  const rows = new Int32Array(keys.length);
  for (let row = 0; row < keys.length; row++) rows[next[keys[row]]++] = row;
  return { starts, rows };
}

/** The rows that have this key. */
export function rowsOf({ starts, rows }: RowIndex, key: number): Int32Array {
  return rows.subarray(starts[key], starts[key + 1]);
}
