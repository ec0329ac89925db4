import { beliefPair, createVectors, stanceOf, statementOf, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, dot, euclideanDistance } from '@beliefspace/geometry';
import { mean, type Random } from '@beliefspace/stats';

/** The share that topics keep of their distances. Less than all, so that opinion outweighs wording. */
const TOPIC_SCALE = 0.6;
/** How far a belief lies from its statement's midpoint, in units of the untuned beliefs' length. */
const OPINION_SCALE = 0.6;

/** Where the beliefs should lie. */
export interface Targets {
  /** The orthonormal directions that carry opinion. */
  axes: Vectors;
  of(beliefs: readonly number[]): Vectors;
}

function removeAxes(vector: Float32Array, axes: Vectors): void {
  for (let i = 0; i < axes.count; i++) addScaled(vector, vectorAt(axes, i), -dot(vector, vectorAt(axes, i)));
}

/** The first axis is the way that the encoder already tells "agree" from "disagree"; the others are random. */
function opinionAxes(untuned: Vectors, statements: readonly number[], count: number, random: Random): Vectors {
  const axes = createVectors(count, untuned.dimensions);
  for (let i = 0; i < count; i++) {
    const axis = new Float32Array(untuned.dimensions).map(() => 1e-3 * random.normal());
    for (const statement of i === 0 ? statements : []) {
      const { agree, disagree } = beliefPair(untuned, statement);
      addScaled(axis, agree, 1);
      addScaled(axis, disagree, -1);
    }
    removeAxes(axis, axes);
    addScaled(vectorAt(axes, i), axis, 1 / Math.sqrt(dot(axis, axis)));
  }
  return axes;
}

/**
 * A statement's two beliefs share their untuned midpoint, which keeps the topic, and lie opposite each other along a
 * few axes, at its opinion coordinates. Only the training `statements` set the axes and the scale.
 */
export function beliefTargets(
  untuned: Vectors,
  statements: readonly number[],
  coordinates: Float64Array[],
  random: Random,
): Targets {
  const axes = opinionAxes(untuned, statements, Math.min(coordinates[0].length, untuned.dimensions), random);
  const centre = new Float32Array(untuned.dimensions);
  const vectors = statements.flatMap((statement) => Object.values(beliefPair(untuned, statement)));
  const reach = OPINION_SCALE * mean(vectors.map((vector) => euclideanDistance(vector, centre)));
  for (const vector of vectors) addScaled(centre, vector, 1 / vectors.length);
  return {
    axes,
    of(beliefs) {
      const targets = createVectors(beliefs.length, untuned.dimensions);
      beliefs.forEach((belief, row) => {
        const target = vectorAt(targets, row);
        for (const vector of Object.values(beliefPair(untuned, statementOf(belief))))
          addScaled(target, vector, TOPIC_SCALE / 2);
        addScaled(target, centre, -TOPIC_SCALE);
        removeAxes(target, axes);
        addScaled(target, centre, 1);
        for (let i = 0; i < axes.count; i++) {
          addScaled(target, vectorAt(axes, i), reach * stanceOf(belief) * coordinates[statementOf(belief)][i]);
        }
      });
      return targets;
    },
  };
}
