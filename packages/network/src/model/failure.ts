import { choleskyInPlace } from '@beliefspace/stats';

/** A fit that cannot be made. Resampling counts these; the main analysis turns them into advice. */
export class FitFailure extends Error {
  override readonly name = 'FitFailure';
  /** `item` is the position of the item most at fault, and `partner` one with which it has no correlation. */
  constructor(
    readonly reason: 'dependent' | 'no convergence',
    readonly item: number,
    readonly partner?: number,
  ) {
    super(`The fit failed at item ${item + 1}: ${reason}.`);
  }
}

/** The Cholesky factor of a matrix over the items, or over their waves side by side. */
export function factorise(matrix: Float64Array, size: number): Float64Array {
  const factor = matrix.slice();
  const dependent = choleskyInPlace(factor, size);
  if (dependent >= 0) throw new FitFailure('dependent', dependent);
  return factor;
}

/** The result of `fit`, or null where it fails. */
export function attempt<Result>(fit: () => Result): Result | null {
  try {
    return fit();
  } catch (error) {
    if (error instanceof FitFailure) return null;
    throw error;
  }
}
