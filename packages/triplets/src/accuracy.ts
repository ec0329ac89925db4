import { stanceOf, type Vectors, vectorAt } from '@beliefspace/core';
import { euclideanDistance } from '@beliefspace/stats';
import type { Triplets } from './sample.js';

type Distance = (a: number, b: number) => number;

/** The share of triplets whose positive is nearer to the anchor than their negative. A tie counts half. */
export function tripletAccuracy(triplets: Triplets, space: Vectors | Distance): number {
  const distance: Distance =
    typeof space === 'function' ? space : (a, b) => euclideanDistance(vectorAt(space, a), vectorAt(space, b));
  const { anchor, positive, negative } = triplets;
  let right = 0;
  for (let row = 0; row < anchor.length; row++) {
    right += (1 + Math.sign(distance(anchor[row], negative[row]) - distance(anchor[row], positive[row]))) / 2;
  }
  return right / anchor.length;
}

/** The baseline that reads only the template's "agree" or "disagree". */
export function templateDistance(a: number, b: number): number {
  return stanceOf(a) === stanceOf(b) ? 0 : 1;
}
