import { addScaled, range } from '@beliefspace/stats';
import type { Coded } from './coding.js';

/** Adds, for these rows, each one's amount to the cell of its two answers. Gaps have a last row and column of their own. */
function tally(
  table: Float64Array,
  a: Int32Array,
  b: Int32Array,
  stride: number,
  rows: Int32Array,
  amounts: Float64Array,
): void {
  for (let k = 0; k < rows.length; k++) table[a[rows[k]] * stride + b[rows[k]]] += amounts[k];
}

/** Which two columns a table crosses, and what it adds up beside the weight: nothing, or a score of each row. */
export interface Crossing {
  first: Coded;
  second: Coded;
  scores?: Float64Array;
}

/**
 * The crossings' tables over the rows that have both answers, as a function of the rows' weights. The jackknife changes
 * few weights, so the first tables are kept and only the changes are counted.
 */
export function tabulator(crossings: readonly Crossing[]): (weights: Float64Array) => Float64Array[] {
  const count = (rows: Int32Array, amounts: Float64Array): Float64Array[] =>
    crossings.map(({ first, second, scores }) => {
      const stride = second.levels + 1;
      const table = new Float64Array((first.levels + 1) * stride);
      const own = scores ? amounts.map((amount, k) => amount * scores[rows[k]]) : amounts;
      tally(table, first.codes, second.codes, stride, rows, own);
      for (let k = 1; k < first.levels; k++) table.copyWithin(k * second.levels, k * stride, (k + 1) * stride - 1);
      return table.subarray(0, first.levels * second.levels);
    });
  let base: { weights: Float64Array; tables: Float64Array[]; rows: Int32Array } | undefined;
  return (weights) => {
    if (!base) {
      const rows = range(weights.length);
      base = { weights, rows, tables: count(rows, weights) };
      return base.tables;
    }
    const { weights: first, tables, rows } = base;
    const changed = rows.filter((row) => weights[row] !== first[row]);
    return count(
      changed,
      Float64Array.from(changed, (row) => weights[row] - first[row]),
    ).map((table, at) => {
      addScaled(table, tables[at], 1);
      // A cell that has been emptied must be exactly zero.
      for (let cell = 0; cell < table.length; cell++) if (Math.abs(table[cell]) < 1e-9) table[cell] = 0;
      return table;
    });
  };
}

/** The weight of each answer to each column, likewise. */
export function marginTabulator(columns: readonly Coded[]): (weights: Float64Array) => Float64Array[] {
  const everybody = { codes: new Int32Array(columns[0].codes.length), levels: 1 };
  return tabulator(columns.map((second) => ({ first: everybody, second })));
}
