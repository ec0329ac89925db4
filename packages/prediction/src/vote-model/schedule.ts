import { clamp } from '@beliefspace/stats';

/** Mean numbers of votes a person, between which the schedule passes from that for sparse votes to the usual one. */
const [SPARSE, DENSE] = [4, 8];

export interface Schedule {
  sweeps: number;
  /** The factors start as noise. Pruning them, or learning the priors, waits until they have found their directions. */
  firstSweeps: number;
  /** Of the prior on a person's bias, until that is learned. */
  biasPrecision: number;
}

/**
 * How to fit the vote model. On sparse votes the factors find their directions slowly. If most statements lean one way,
 * a free bias would meanwhile take a person's opinion for a habit of agreeing, and the factors would be pruned.
 */
export function scheduleFor(votesPerPerson: number): Schedule {
  const sparsity = clamp((DENSE - votesPerPerson) / (DENSE - SPARSE), 0, 1);
  return {
    sweeps: Math.round(25 + 20 * sparsity),
    firstSweeps: Math.round(4 + 16 * sparsity),
    biasPrecision: 1 + 3 * sparsity,
  };
}
