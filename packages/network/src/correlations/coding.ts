/** An item with more distinct answers counts as continuous. A scale from 0 to 10 is still graded. */
export const MOST_GRADES = 12;

/** One column of a table, with each answer replaced by its position among the column's distinct answers. */
export interface Coded {
  /** One for each row. A gap has the position after the last answer. */
  codes: Int32Array;
  levels: number;
}

export function codeColumn(column: Float64Array): Coded {
  const met = new Map<number, number>();
  const codes = new Int32Array(column.length);
  for (let row = 0; row < codes.length; row++) {
    const code = met.get(column[row]);
    codes[row] = code ?? met.size;
    if (code === undefined) met.set(column[row], met.size);
  }
  // A typed array sorts NaN last.
  const positions = new Int32Array(met.size);
  for (const [position, answer] of Float64Array.from(met.keys()).sort().entries())
    positions[met.get(answer) ?? 0] = position;
  for (let row = 0; row < codes.length; row++) codes[row] = positions[codes[row]];
  return { codes, levels: met.size - Number(met.has(Number.NaN)) };
}

export function columnsOf(values: Float64Array, size: number): Float64Array[] {
  return Array.from({ length: size }, (_, i) => {
    const column = new Float64Array(values.length / size);
    for (let row = 0; row < column.length; row++) column[row] = values[row * size + i];
    return column;
  });
}
