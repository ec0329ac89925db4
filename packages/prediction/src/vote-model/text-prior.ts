import { type BeliefPair, beliefPair, type Vectors } from '@beliefspace/core';
import { addScaled, dot } from '@beliefspace/geometry';
import { backSolve, choleskyInPlace, choleskySolve, crossProducts } from '@beliefspace/stats';

/** A linear map from a statement's topic to its traits. Each row is a slope per dimension, then an intercept. */
export type TextPrior = number[][];

/** Where the encoder cannot tell the statements apart, their spread is rounding noise and must not be fitted. */
const LEAST_SPREAD = 0.01;
/** Keeps the products of the topics positive definite, though centred topics depend on each other. */
const JITTER = 1e-8;

/** What a statement is about, whatever the stance: the direction of the point halfway between its two beliefs. */
function topicOf({ agree, disagree }: BeliefPair): Float64Array {
  const topic = new Float64Array(agree);
  addScaled(topic, disagree, 1);
  const length = Math.sqrt(dot(topic, topic)) || 1;
  for (let i = 0; i < topic.length; i++) topic[i] /= length;
  return topic;
}

export function traitMeansFromText(prior: TextPrior, beliefs: BeliefPair): number[] {
  const topic = topicOf(beliefs);
  return prior.map((row) => dot(topic, row.slice(0, -1)) + row[topic.length]);
}

const rowsIn = (table: Float64Array, count: number, width = table.length / count): Float64Array[] =>
  Array.from({ length: count }, (_, i) => table.subarray(i * width, (i + 1) * width));

/** The coordinates of n vectors in the space that they span: the Cholesky factor of their n by n products. */
function spanCoordinates(vectors: readonly Float64Array[]): Float64Array {
  const count = vectors.length;
  const factor = new Float64Array(count * count);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j <= i; j++) factor[i * count + j] = dot(vectors[i], vectors[j]) + (i === j ? JITTER : 0);
  }
  choleskyInPlace(factor, count);
  return factor;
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
  private readonly centre: Float64Array;
  private readonly topics: Float64Array[];
  /** The centred topics or, where there are fewer of them than dimensions, their `spanCoordinates`. */
  private readonly design: Float64Array;
  private readonly rows: Float64Array[];
  private readonly products: Float64Array;
  private factor: Float64Array = new Float64Array(0);

  constructor(beliefs: Vectors, statements: readonly number[]) {
    const count = statements.length;
    const table = new Float64Array(count * beliefs.dimensions);
    this.centre = new Float64Array(beliefs.dimensions);
    this.topics = rowsIn(table, count);
    this.topics.forEach((topic, i) => {
      topic.set(topicOf(beliefPair(beliefs, statements[i])));
      addScaled(this.centre, topic, 1 / count);
    });
    for (const topic of this.topics) addScaled(topic, this.centre, -1);
    this.spread = Math.max(dot(table, table) / count, LEAST_SPREAD);
    this.design = count < beliefs.dimensions ? spanCoordinates(this.topics) : table;
    this.rows = rowsIn(this.design, count);
    this.products = crossProducts(this.design, this.design.length / count);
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

  /** A fit as a row of a `TextPrior`. */
  priorRow({ mean, slopes }: TextFit): number[] {
    let full = slopes;
    if (slopes.length < this.centre.length) {
      const weights = backSolve(this.design, slopes.length, slopes.slice());
      full = new Float64Array(this.centre.length);
      for (const [i, topic] of this.topics.entries()) addScaled(full, topic, weights[i]);
    }
    return [...full, mean - dot(full, this.centre)];
  }
}
