/** The rows of a table that have their gaps in the same columns. */
export interface Pattern {
  gaps: number[];
  seen: number[];
  rows: number[];
}

/** Groups the rows of a table in which NaN marks a gap. Rows of weight zero are left out. */
export function findPatterns(table: Float64Array, size: number, weights?: ArrayLike<number>): Pattern[] {
  const patterns = new Map<string, Pattern>();
  for (let row = 0; row * size < table.length; row++) {
    if (weights?.[row] === 0) continue;
    const [gaps, seen]: number[][] = [[], []];
    for (let i = 0; i < size; i++) (Number.isNaN(table[row * size + i]) ? gaps : seen).push(i);
    const key = String.fromCharCode(...gaps);
    if (!patterns.has(key)) patterns.set(key, { gaps, seen, rows: [] });
    patterns.get(key)?.rows.push(row);
  }
  return [...patterns.values()];
}
