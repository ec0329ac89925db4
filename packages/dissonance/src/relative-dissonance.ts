import type { BeliefPair, Stance } from '@beliefspace/core';
import { euclideanDistance } from '@beliefspace/stats';

/** d* = (d_max - d_min) / d_min (Lee et al. 2024, Equation 1). Infinite for a person who sits on one of the beliefs. */
export function relativeDissonance(dMin: number, dMax: number): number {
  return dMax === dMin ? 0 : (dMax - dMin) / dMin;
}

/** How far a person is from the two beliefs about a statement. */
export interface Dissonance {
  dMin: number;
  dMax: number;
  /** d*. */
  relativeDissonance: number;
  /** The stance of the nearer belief, which is the paper's prediction. A tie goes to agree. */
  nearest: Stance;
}

export function measureDissonance(person: ArrayLike<number>, { agree, disagree }: BeliefPair): Dissonance {
  const toAgree = euclideanDistance(person, agree);
  const toDisagree = euclideanDistance(person, disagree);
  const dMin = Math.min(toAgree, toDisagree);
  const dMax = Math.max(toAgree, toDisagree);
  return { dMin, dMax, relativeDissonance: relativeDissonance(dMin, dMax), nearest: toAgree <= toDisagree ? 1 : -1 };
}

/** (d_disagree - d_agree) / (d_disagree + d_agree). It orders votes as signed d* does, but stays within [-1, 1]. */
export function leaning({ dMin, dMax, nearest }: Omit<Dissonance, 'relativeDissonance'>): number {
  return dMax === dMin ? 0 : (nearest * (dMax - dMin)) / (dMax + dMin);
}
