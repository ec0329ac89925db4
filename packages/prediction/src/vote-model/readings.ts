import type { Stance } from '@beliefspace/core';
import { sigmoid } from '@beliefspace/stats';
import { type Traits, traitLogit } from './traits.js';

/** One thing that a statement may mean: agreeing with it is taking the stance `sign` on a statement with these traits. */
export interface Reading {
  /** The weights of a statement's readings add up to 1. */
  weight: number;
  sign: Stance;
  traits: Traits;
}

export const onlyReading = (traits: Traits): Reading[] => [{ weight: 1, sign: 1, traits }];

/** The log-odds that a person agrees, over all readings. */
export function readingsLogit(person: Traits, readings: readonly Reading[]): number {
  if (readings.length === 1) return readings[0].sign * traitLogit(person, readings[0].traits);
  let p = 0;
  for (const { weight, sign, traits } of readings) p += weight * sigmoid(sign * traitLogit(person, traits));
  return Math.log(p / (1 - p));
}

/** The mean and variance of each trait, over all readings. */
export function blend(readings: readonly Reading[]): Traits {
  const size = readings[0].traits.length / 2;
  const blended = new Float64Array(2 * size);
  for (let k = 0; k < size; k++) {
    for (const { weight, sign, traits } of readings) blended[k] += weight * sign * traits[k];
    for (const { weight, sign, traits } of readings) {
      blended[size + k] += weight * (traits[size + k] + (sign * traits[k] - blended[k]) ** 2);
    }
  }
  return blended;
}
