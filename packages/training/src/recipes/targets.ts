import { beliefPair, createVectors, stanceOf, statementOf, type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, dot, euclideanDistance } from '@beliefspace/geometry';
import type { OpinionCoordinates } from '@beliefspace/prediction';
import { mean, type Random } from '@beliefspace/stats';

// In units of the untuned beliefs' mean distance from their centre.
/** How far every midpoint lies from the centre. With one radius for all, an odd topic does not lessen d*. */
const TOPIC_RADIUS = 0.65;
/** How far a belief lies from its statement's midpoint. */
const ARM_LENGTH = 0.625;
/** A topic nearer to the centre than this has no direction worth keeping. */
const LEAST_TOPIC = 0.1;

/** Where the beliefs should lie. */
export interface Targets {
  /** The orthonormal directions that carry opinion. */
  axes: Vectors;
  of(beliefs: readonly number[]): Vectors;
}

function removeAxes(vector: Float32Array, axes: Vectors): void {
  for (let i = 0; i < axes.count; i++) addScaled(vector, vectorAt(axes, i), -dot(vector, vectorAt(axes, i)));
}

/**
 * The first axis is the one along which the untuned encoder already orders statements by their offsets, so that it has
 * little to learn there and carries the order over to new statements. The others are random.
 */
function opinionAxes({ arms, offsetDirection }: OpinionCoordinates, random: Random): Vectors {
  const dimensions = offsetDirection.length;
  const axes = createVectors(Math.min(arms[0].length, dimensions), dimensions);
  for (let i = 0; i < axes.count; i++) {
    const axis = Float32Array.from(offsetDirection, (slope) => (i === 0 ? slope : 0) + 1e-6 * random.normal());
    removeAxes(axis, axes);
    addScaled(vectorAt(axes, i), axis, 1 / Math.sqrt(dot(axis, axis)));
  }
  return axes;
}

/**
 * A statement's two beliefs keep the direction of their untuned midpoint, which is the topic, except along a few axes,
 * where they lie at its opinion coordinates. Only the training `statements` set the centre and the scale.
 */
export function beliefTargets(
  untuned: Vectors,
  statements: readonly number[],
  coordinates: OpinionCoordinates,
  random: Random,
): Targets {
  const axes = opinionAxes(coordinates, random);
  const vectors = statements.flatMap((statement) => Object.values(beliefPair(untuned, statement)));
  const centre = new Float32Array(untuned.dimensions);
  for (const vector of vectors) addScaled(centre, vector, 1 / vectors.length);
  const unit = mean(vectors.map((vector) => euclideanDistance(vector, centre)));

  const place = (belief: number, target: Float32Array): void => {
    const statement = statementOf(belief);
    const { agree, disagree } = beliefPair(untuned, statement);
    const topic = centre.map((middle, i) => (agree[i] + disagree[i]) / 2 - middle);
    removeAxes(topic, axes);
    target.set(centre);
    addScaled(target, topic, (TOPIC_RADIUS * unit) / Math.max(Math.sqrt(dot(topic, topic)), LEAST_TOPIC * unit));
    for (let i = 0; i < axes.count; i++) {
      const coordinate = (i ? 0 : coordinates.offsets[statement]) + stanceOf(belief) * coordinates.arms[statement][i];
      addScaled(target, vectorAt(axes, i), ARM_LENGTH * unit * coordinate);
    }
  };
  return {
    axes,
    of(beliefs) {
      const targets = createVectors(beliefs.length, untuned.dimensions);
      for (const [row, belief] of beliefs.entries()) place(belief, vectorAt(targets, row));
      return targets;
    },
  };
}
