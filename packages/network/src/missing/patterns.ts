import { sum } from '@beliefspace/stats';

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

/**
 * The rows in about `most` groups, where the patterns are more. A common pattern stays by itself, and rare ones join those
 * with the most similar gaps.
 */
export function poolPatterns(patterns: readonly Pattern[], most: number): number[][] {
  if (patterns.length <= most) return patterns.map(({ rows }) => rows);
  const enough = sum(patterns.map(({ rows }) => rows.length)) / most;
  const keyed = patterns.map(({ gaps, rows }) => ({ key: String.fromCharCode(gaps.length, ...gaps), rows }));
  const [common, rare]: number[][][] = [[], [[]]];
  for (const { rows } of keyed.sort((a, b) => (a.key < b.key ? -1 : 1))) {
    if (rows.length >= enough) common.push(rows);
    else if (rare[rare.length - 1].push(...rows) >= enough) rare.push([]);
  }
  return [...common, ...rare.filter(({ length }) => length > 0)];
}
