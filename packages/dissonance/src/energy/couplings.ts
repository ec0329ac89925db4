import { InputError } from '@beliefspace/core';

/** A symmetric matrix with a zero diagonal: its rows, as a result holds them, or those end to end. */
export type Couplings = ArrayLike<number> | readonly (readonly number[])[];

/** The rows end to end. Refuses a matrix that is not square, or not over `size` beliefs. */
export function couplingMatrix(couplings: Couplings, size?: number): Float64Array {
  if (couplings instanceof Float64Array && couplings.length === Number(size) ** 2) return couplings;
  const rows: unknown[] = Array.from<unknown>(couplings);
  const entries = rows.flat();
  const side = size ?? Math.round(Math.sqrt(entries.length));
  if (
    entries.length === side * side &&
    entries.every(Number.isFinite) &&
    rows.every((row) => !Array.isArray(row) || row.length === side)
  )
    return Float64Array.from(entries as number[]);
  throw new InputError(`The couplings are not a table of ${side} by ${side} numbers, one for each pair of beliefs.`);
}
