import { InputError } from '@beliefspace/core';
import type { Random } from '@beliefspace/stats';
import { type Couplings, couplingMatrix } from './couplings.js';
import { changeProbability, localField } from './energy.js';

export interface Dynamics {
  couplings: Couplings;
  /** Each belief's own pull towards 1. Default: none. */
  fields?: ArrayLike<number>;
  /** How many evenly spaced values from -1 to 1 each belief can take. */
  levels: ArrayLike<number>;
  /** 1 / beta, above zero. */
  temperature: number;
  /** The positions of beliefs that never change. */
  held?: readonly number[];
}

/**
 * Runs Equation 2 on one person's beliefs, in place. A step picks a belief and one of its levels, both uniformly, and
 * moves there with `changeProbability`. In the long run, a state has a probability proportional to e^(-H / T).
 * Every step draws three numbers, so two runs from one seed meet the same proposals.
 */
export function evolveBeliefs(beliefs: Float64Array, dynamics: Dynamics, steps: number, random: Random): Float64Array {
  const { fields, levels, temperature, held = [] } = dynamics;
  const couplings = couplingMatrix(dynamics.couplings, beliefs.length);
  if (levels.length !== beliefs.length)
    throw new InputError(`There are levels for ${levels.length} of ${beliefs.length} beliefs.`);
  for (let step = 0; step < steps; step++) {
    const belief = random.integer(beliefs.length);
    const proposal = (2 * random.integer(levels[belief])) / (levels[belief] - 1) - 1;
    const chance = random.uniform();
    if (held.includes(belief)) continue;
    const energyChange =
      (beliefs[belief] - proposal) * (localField(couplings, beliefs, belief) + (fields?.[belief] ?? 0));
    if (chance < changeProbability(energyChange, temperature)) beliefs[belief] = proposal;
  }
  return beliefs;
}

/** The nearest of `levels` evenly spaced values from -1 to 1. */
export function nearestLevel(belief: number, levels: number): number {
  return (2 * Math.floor(((Math.min(1, Math.max(-1, belief)) + 1) / 2) * (levels - 1) + 0.5)) / (levels - 1) - 1;
}
