import { asMatrix, type Matrix, multiplyTransposed } from '@beliefspace/stats';
import { attenuation, doubled, type FactorModel, rowAt } from './factors.js';

function columns(rows: readonly Float64Array[], start: number, end: number): Matrix<Float64Array> {
  const values = new Float64Array(rows.length * (end - start));
  for (const [i, row] of rows.entries()) values.set(row.subarray(start, end), i * (end - start));
  return asMatrix(values, end - start);
}

/** Each person's chance of agreeing with each of these statements, and its slope in the log-odds. */
export function profilesOf(
  { size, statements }: FactorModel,
  people: readonly Float64Array[],
  chosen: readonly number[],
) {
  const left = people.map((row) => doubled(row, size));
  const right = chosen.map((statement) => rowAt(statements, statement));
  const products = (start: number, end: number) =>
    multiplyTransposed(columns(left, start, end), columns(right, start, end));
  // The log-odds and their mean squares are overwritten in place.
  const [chances, slopes] = [products(0, size), products(size, statements.dimensions)];
  for (let at = 0; at < chances.values.length; at++) {
    const logit = chances.values[at];
    const shrink = attenuation(slopes.values[at] - logit * logit);
    const p = 1 / (1 + Math.exp(-shrink * logit));
    chances.values[at] = p;
    slopes.values[at] = shrink * p * (1 - p);
  }
  return { chances, slopes };
}
