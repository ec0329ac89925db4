import { cholesky, symmetricEigen } from '@beliefspace/stats';

/**
 * Correlations that were estimated pair by pair need not fit together. Gives the factor by which all must shrink: 1 if
 * the least eigenvalue is above `floor`, and else one that lifts it clear of zero, by as much as it lay below.
 */
export function shrinkage(correlations: Float64Array, size: number, floor: number): number {
  if (
    cholesky(
      correlations.map((value, at) => (at % (size + 1) ? value : 1 - floor)),
      size,
    )
  )
    return 1;
  const least = symmetricEigen(correlations, size).values[size - 1];
  return (1 - Math.min(0.5, Math.max(floor, 0.05, -least))) / (1 - least);
}

export const shrunk = (correlations: Float64Array, size: number, factor: number): Float64Array =>
  correlations.map((value, at) => (at % (size + 1) ? factor * value : 1));
