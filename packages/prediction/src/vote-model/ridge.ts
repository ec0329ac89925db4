import type { Vectors } from '@beliefspace/core';
import {
  addScaled,
  asMatrix,
  choleskyInPlace,
  choleskySolve,
  crossProducts,
  dot,
  multiplyTransposed,
} from '@beliefspace/stats';
import { centroid, directions } from '../text/features.js';

/** Where the encoder cannot tell the statements apart, their spread is rounding noise and must not be fitted. */
const LEAST_SPREAD = 0.01;
/** Keeps the products of the topics positive definite, though centred topics depend on each other. */
const JITTER = 1e-8;

const rowsIn = (table: Float64Array, count: number, width = table.length / count): Float64Array[] =>
  Array.from({ length: count }, (_, i) => table.subarray(i * width, (i + 1) * width));

/** The coordinates of n vectors in the space that they span: the Cholesky factor of their n by n products. */
function spanCoordinates(table: Float64Array, dimensions: number): Float64Array {
  const vectors = asMatrix(table, dimensions);
  const { count, values } = multiplyTransposed(vectors, vectors);
  for (let i = 0; i < count; i++) {
    values[i * (count + 1)] += JITTER;
    values.fill(0, i * (count + 1) + 1, (i + 1) * count);
  }
  choleskyInPlace(values, count);
  return values;
}

/** One trait's regression on the statements' topics. */
export interface TextFit {
  mean: number;
  slopes: Float64Array;
}

/** Ridge regressions on the topics of some statements, which share one factorisation. */
export class TextRegression {
  /** The topics' mean squared distance from their centre. */
  readonly spread: number;
  /** The centred topics or, where there are fewer of them than dimensions, their `spanCoordinates`. */
  private readonly rows: Float64Array[];
  private readonly products: Float64Array;
  private factor: Float64Array = new Float64Array(0);

  /** `topics` has a vector per statement, of which only the direction counts. */
  constructor(topics: Vectors) {
    const { count, dimensions } = topics;
    const units = directions(topics);
    const centre = centroid(units);
    const table = new Float64Array(units.values);
    for (const topic of rowsIn(table, count)) addScaled(topic, centre, -1);
    this.spread = Math.max(dot(table, table) / count, LEAST_SPREAD);
    const design = count < dimensions ? spanCoordinates(table, dimensions) : table;
    this.rows = rowsIn(design, count);
    this.products = crossProducts(design, design.length / count);
  }

  /** Sets the penalty on slopes, in units of `spread`. */
  penalise(ridge: number): void {
    const width = this.rows[0].length;
    this.factor = this.products.map((value, at) => (at % (width + 1) ? value : value + ridge * this.spread));
    choleskyInPlace(this.factor, width);
  }

  /** Regresses one number per statement. */
  fit(values: ArrayLike<number>): TextFit {
    const slopes = new Float64Array(this.rows[0].length);
    let mean = 0;
    this.rows.forEach((row, i) => {
      addScaled(slopes, row, values[i]);
      mean += values[i] / values.length;
    });
    return { mean, slopes: choleskySolve(this.factor, slopes.length, slopes) };
  }

  /** What a fit gives the i-th statement. */
  fitted({ mean, slopes }: TextFit, i: number): number {
    return mean + dot(slopes, this.rows[i]);
  }

  /** How much the i-th statement's own value weighs in its fitted one. */
  leverage(i: number): number {
    const row = this.rows[i];
    return 1 / (this.rows.length + 1) + dot(row, choleskySolve(this.factor, row.length, row.slice()));
  }
}
