// The Cholesky factor and its inverses as sums of rows, which pays from a few dozen rows on. Rows are taken in bands that
// stay in the processor's cache while the rest of the matrix passes by.
import { type RowTable, rowTables } from './row-table.js';

export const LARGE = 24;

const BAND = 64;

const newTable = /* @__PURE__ */ rowTables();

/**
 * Takes each earlier row k off row i, L_ik times, and then lets `finish` scale the row. The rows form an upper or a lower
 * triangle. Gives the first row that `finish` refuses, or -1.
 */
function eliminate(
  { picks, amounts, add }: RowTable,
  factor: Float64Array,
  size: number,
  upper: boolean,
  finish: (row: number) => boolean,
): number {
  const addBand = (row: number, from: number, to: number): void => {
    for (let k = from; k < to; k++) amounts[k - from] = -factor[row * size + k];
    add(row, to - from, upper ? row : 0, upper ? size : to);
  };
  for (let from = 0; from < size; from += BAND) {
    const to = Math.min(size, from + BAND);
    for (let k = from; k < to; k++) picks[k - from] = k;
    for (let row = from; row < size; row++) {
      addBand(row, from, Math.min(row, to));
      if (row < to && !finish(row)) return row;
    }
  }
  return -1;
}

/** As `choleskyInPlace`. The table holds L'. */
export function factorLarge(matrix: Float64Array, size: number, tolerance: number): number {
  const table = newTable(size, size);
  const { values, stride } = table;
  for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) values[j * stride + i] = matrix[i * size + j];
  return eliminate(table, matrix, size, true, (j) => {
    const row = j * stride;
    if (!(values[row + j] > tolerance * Math.abs(matrix[j * size + j]))) return false;
    const scale = 1 / Math.sqrt(values[row + j]);
    for (let i = j; i < size; i++) matrix[i * size + j] = values[row + i] *= scale;
    return true;
  });
}

/** A table whose first rows hold L^-1, with `spare` more. */
function invertLower(factor: Float64Array, size: number, spare: number): RowTable {
  const table = newTable(size + spare, size);
  const { values, stride } = table;
  eliminate(table, factor, size, false, (i) => {
    const scale = 1 / factor[i * size + i];
    for (let at = i * stride; at < i * stride + i; at++) values[at] *= scale;
    values[i * stride + i] = scale;
    return true;
  });
  return table;
}

/** As `inverseFactor`. */
export function inverseFactorLarge(factor: Float64Array, size: number, inverse: Float64Array): Float64Array {
  const { values, stride } = invertLower(factor, size, 0);
  for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) inverse[j * size + i] = values[i * stride + j];
  return inverse;
}

/** As `choleskyInverse`. With M = L^-1, row i of M' M adds up M_ki times row k, from k = i on. */
export function inverseLarge(factor: Float64Array, size: number, inverse: Float64Array): Float64Array {
  const { values, stride, picks, amounts, add } = invertLower(factor, size, size);
  for (let from = 0; from < size; from += BAND) {
    const to = Math.min(size, from + BAND);
    for (let k = from; k < to; k++) picks[to - 1 - k] = k;
    for (let i = 0; i < to; i++) {
      const count = to - Math.max(i, from);
      for (let a = 0; a < count; a++) amounts[a] = values[(to - 1 - a) * stride + i];
      add(size + i, count, 0, i + 1);
    }
  }
  for (let i = 0; i < size; i++)
    for (let j = 0; j <= i; j++) inverse[i * size + j] = inverse[j * size + i] = values[(size + i) * stride + j];
  return inverse;
}
