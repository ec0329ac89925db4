/**
 * Adds to `column`, for each a < count, `amounts[a]` times the matrix's row that starts at `rows[a]`. Four at a time save
 * loads and stores, so `rows` and `amounts` need three spare entries.
 */
export function addRows(
  column: Float64Array,
  matrix: Float64Array,
  rows: Int32Array,
  amounts: Float64Array,
  count: number,
): void {
  const size = column.length;
  amounts[count] = amounts[count + 1] = amounts[count + 2] = 0;
  for (let a = 0; a < count; a += 4) {
    const r0 = rows[a];
    const r1 = rows[a + 1];
    const r2 = rows[a + 2];
    const r3 = rows[a + 3];
    const x0 = amounts[a];
    const x1 = amounts[a + 1];
    const x2 = amounts[a + 2];
    const x3 = amounts[a + 3];
    for (let i = 0; i < size; i++)
      column[i] += x0 * matrix[r0 + i] + x1 * matrix[r1 + i] + x2 * matrix[r2 + i] + x3 * matrix[r3 + i];
  }
}
