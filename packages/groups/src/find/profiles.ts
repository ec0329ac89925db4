import { asMatrix, type Matrix, multiplyTransposed } from '@beliefspace/stats';
import type { FactorModel } from './factors.js';
import { attenuation, doubled, rowAt } from './posterior.js';

const { exp } = Math;

/** The entries from `start` up to `end` of each row, as one matrix. */
function columns(
  rows: readonly Float64Array[],
  start: number,
  end: number,
  prepare = (row: Float64Array) => row,
): Matrix<Float64Array> {
  const values = new Float64Array(rows.length * (end - start));
  for (let i = 0, at = 0; i < rows.length; i++) {
    const row = prepare(rows[i]);
    for (let j = start; j < end; j++) values[at++] = row[j];
  }
  return asMatrix(values, end - start);
}

/** Each person's chance of agreeing with each of these statements, and its slope in the log-odds. */
export function profilesOf(
  { size, statements }: FactorModel,
  people: readonly Float64Array[],
  chosen: readonly number[],
) {
  const own = new Float64Array(statements.dimensions);
  const right = chosen.map((statement) => rowAt(statements, statement));
  const products = (start: number, end: number) =>
    multiplyTransposed(
      columns(people, start, end, (row) => doubled(row, size, own)),
      columns(right, start, end),
    );
  // The log-odds and their mean squares are overwritten in place.
  const [chances, slopes] = [products(0, size), products(size, statements.dimensions)];
  for (let at = 0; at < chances.values.length; at++) {
    const logit = chances.values[at];
    const shrink = attenuation(slopes.values[at] - logit * logit);
    const p = 1 / (1 + exp(-shrink * logit));
    chances.values[at] = p;
    slopes.values[at] = shrink * p * (1 - p);
  }
  return { chances, slopes };
}
