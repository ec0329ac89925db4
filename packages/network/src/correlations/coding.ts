/** One column of a table, with each answer replaced by its position among the column's distinct answers. */
export interface Coded {
  /** One for each row. A gap has the position after the last answer. */
  codes: Int32Array;
  levels: number;
}

export function codeColumn(column: Float64Array): Coded {
  const distinct = Float64Array.from(new Set(column))
    .filter((answer) => !Number.isNaN(answer))
    .sort();
  const positions = new Map(Array.from(distinct, (answer, position) => [answer, position]));
  const codes = new Int32Array(column.length);
  for (let row = 0; row < codes.length; row++) codes[row] = positions.get(column[row]) ?? distinct.length;
  return { codes, levels: distinct.length };
}

export function columnsOf(values: Float64Array, size: number): Float64Array[] {
  return Array.from({ length: size }, (_, i) => {
    const column = new Float64Array(values.length / size);
    for (let row = 0; row < column.length; row++) column[row] = values[row * size + i];
    return column;
  });
}

/** The weight of each answer. */
export function countLevels({ codes, levels }: Coded, weights: Float64Array): Float64Array {
  const counts = new Float64Array(levels + 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row]] += weights[row];
  return counts.subarray(0, levels);
}
