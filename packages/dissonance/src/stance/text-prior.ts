import { type BeliefPair, beliefPair, type Vectors } from '@beliefspace/core';
import { addScaled, dot } from '@beliefspace/geometry';
import { choleskyInPlace, choleskySolve, crossProducts } from '@beliefspace/stats';

/** A linear map from a statement's topic to its traits. Each row is a slope per dimension, then an intercept. */
export type TextPrior = number[][];

/** Where the encoder cannot tell the statements apart, their spread is rounding noise and must not be fitted. */
const LEAST_SPREAD = 0.01;

/** What a statement is about, whatever the stance: the direction of the point halfway between its two beliefs. */
function topicOf({ agree, disagree }: BeliefPair): Float64Array {
  const topic = new Float64Array(agree);
  addScaled(topic, disagree, 1);
  const length = Math.sqrt(dot(topic, topic)) || 1;
  for (let i = 0; i < topic.length; i++) topic[i] /= length;
  return topic;
}

export function traitsFromText(prior: TextPrior, beliefs: BeliefPair): Float64Array {
  const topic = topicOf(beliefs);
  return Float64Array.from(prior, (row) => dot(topic, row) + row[topic.length]);
}

/** Ridge regressions of traits on the topics of some statements, which share one factorisation. */
export class TextRegression {
  private readonly rows: Float64Array[];
  private readonly centre: Float64Array;
  private readonly factor: Float64Array;

  /** `ridge` is the penalty on slopes, in units of the topics' mean squared distance from their centre. */
  constructor(
    beliefs: Vectors,
    private readonly statements: readonly number[],
    ridge: number,
  ) {
    const { dimensions } = beliefs;
    const design = new Float64Array(statements.length * dimensions);
    this.centre = new Float64Array(dimensions);
    this.rows = statements.map((statement, i) => {
      const row = design.subarray(i * dimensions, (i + 1) * dimensions);
      row.set(topicOf(beliefPair(beliefs, statement)));
      addScaled(this.centre, row, 1 / statements.length);
      return row;
    });
    for (const row of this.rows) addScaled(row, this.centre, -1);
    this.factor = crossProducts(design, dimensions);
    const penalty = ridge * Math.max(dot(design, design) / statements.length, LEAST_SPREAD);
    for (let i = 0; i < dimensions; i++) this.factor[i * (dimensions + 1)] += penalty;
    choleskyInPlace(this.factor, dimensions);
  }

  /** Regresses `traits`, which has `size` numbers per statement, and writes what the texts suggest into `fitted`. */
  fit(traits: Float64Array, size: number, fitted: Float64Array): TextPrior {
    const { rows, statements, centre } = this;
    const slopes = Array.from({ length: size }, () => new Float64Array(centre.length));
    const means = new Float64Array(size);
    statements.forEach((statement, i) => {
      const own = traits.subarray(statement * size, (statement + 1) * size);
      addScaled(means, own, 1 / rows.length);
      for (let trait = 0; trait < size; trait++) addScaled(slopes[trait], rows[i], own[trait]);
    });
    for (const row of slopes) choleskySolve(this.factor, centre.length, row);
    statements.forEach((statement, i) => {
      for (let trait = 0; trait < size; trait++)
        fitted[statement * size + trait] = means[trait] + dot(slopes[trait], rows[i]);
    });
    return slopes.map((row, trait) => [...row, means[trait] - dot(row, centre)]);
  }

  /** How much the i-th statement's own traits weigh in its fitted ones. */
  leverage(i: number): number {
    const row = this.rows[i];
    return 1 / (this.rows.length + 1) + dot(row, choleskySolve(this.factor, row.length, row.slice()));
  }
}
