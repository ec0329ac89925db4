import type { Vectors } from '@beliefspace/core';
import {
  asMatrix,
  columnMoments,
  crossProducts,
  type Matrix,
  multiplyTransposed,
  sum,
  symmetricEigen,
  transposeMultiply,
} from '@beliefspace/stats';
import type { GroupModel } from './assign.js';
import { rowAt } from './posterior.js';

/**
 * People on the principal axes of their log-odds of agreeing, where a statement weighs by its votes and by how much its
 * log-odds move a vote: the mean of `slopes`. Distances are in log-odds, as root mean squares over the statements.
 */
export function layOutPeople(
  { factors, compared, importance }: GroupModel,
  people: readonly Float64Array[],
  slopes: Matrix<Float64Array>,
): { positions: Vectors; explained: number[] } {
  const size = factors.size - 1;
  const free = (rows: readonly Float64Array[]): Float64Array =>
    new Float64Array(rows.length * size).map((_, at) => rows[Math.floor(at / size)][1 + (at % size)]);
  const weights = transposeMultiply(slopes, asMatrix(new Float64Array(slopes.count).fill(1), 1)).values.map(
    (slope, s) => slope * importance[s],
  );
  const total = sum(weights);
  const metric = symmetricEigen(
    crossProducts(
      free(compared.map((s) => rowAt(factors.statements, s))),
      size,
      weights.map((weight) => weight / total),
    ),
    size,
  );
  const root = metric.vectors.values.map(
    (value, at) => value * Math.sqrt(Math.max(metric.values[Math.floor(at / size)], 0)),
  );
  const places = multiplyTransposed(asMatrix(free(people), size), asMatrix(root, size));
  const { mean, covariance } = columnMoments(places.values, size);
  const { values, vectors } = symmetricEigen(covariance, size);
  const turned = multiplyTransposed(places, vectors, { origin: mean });
  return {
    positions: { ...turned, values: Float32Array.from(turned.values) },
    explained: Array.from(values, (value) => Math.max(value, 0) / sum(values) || 0),
  };
}
