import { type Vectors, vectorAt } from '@beliefspace/core';
import { addScaled, createRandom, dot, euclideanDistance, mean } from '@beliefspace/stats';
import { centroid } from '../text/features.js';

/** Which part of an encoder's space carries opinion. The rest keeps the topics. */
export interface Frame {
  centre: Float32Array;
  /** The beliefs' mean distance from the centre before fine-tuning. */
  unit: number;
  /** Orthonormal. */
  axes: Float32Array[];
}

export function removeAxes(vector: Float32Array, axes: readonly Float32Array[]): Float32Array {
  for (const axis of axes) addScaled(vector, axis, -dot(vector, axis));
  return vector;
}

export function normalise(vector: Float32Array, least = 0): Float32Array {
  const length = Math.max(Math.sqrt(dot(vector, vector)), least) || 1;
  return vector.map((value) => value / length);
}

/** A frame with `count` random axes, which in many dimensions take almost nothing from the topics. */
export function frameAround(untuned: Vectors, count: number, seed = 1): Frame {
  const random = createRandom(seed);
  const centre = centroid(untuned);
  const axes: Float32Array[] = [];
  while (axes.length < Math.min(count, untuned.dimensions - 1)) {
    axes.push(normalise(removeAxes(centre.map(random.normal), axes)));
  }
  const distances = Array.from({ length: untuned.count }, (_, row) =>
    euclideanDistance(vectorAt(untuned, row), centre),
  );
  return { centre, unit: mean(distances) || 1, axes };
}
