import { indexRows, rowsOf } from '@beliefspace/core';
import { quantileSorted } from '@beliefspace/stats';

/** The rows whose value is at least `from` and below `to`. */
export interface Bin {
  from: number;
  to: number;
  rows: Int32Array;
}

/** Fewer votes give too rough an accuracy to draw. */
const FEWEST_VOTES = 20;

/** The edges of at most about `count` bins, of a round width, that cover all but the outer 1% at each end. */
export function roundEdges(values: ArrayLike<number>, count: number): number[] {
  const sorted = Float64Array.from(values).filter(Number.isFinite).sort();
  if (!sorted.length) return [];
  const [low, high] = [quantileSorted(sorted, 0.01), quantileSorted(sorted, 0.99)];
  const rough = Math.max((high - low) / count, Math.abs(high) / 1e5) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / width);
  const length = Math.floor(high / width) - first + 2;
  return Array.from({ length }, (_, i) => Number(((first + i) * width).toPrecision(12)));
}

/** Sorts `rows` into the bins between `edges`. Rows outside them all are left out. */
export function binRows(rows: Int32Array, values: ArrayLike<number>, edges: readonly number[]): Bin[] {
  const keys = rows.map((row) =>
    Math.max(
      0,
      edges.findIndex((edge) => values[row] < edge),
    ),
  );
  const index = indexRows(keys, Math.max(edges.length, 1));
  return edges.slice(1).map((to, i) => ({ from: edges[i], to, rows: rowsOf(index, i + 1).map((at) => rows[at]) }));
}

export const isFilled = ({ rows }: { rows: Int32Array }): boolean => rows.length >= FEWEST_VOTES;
