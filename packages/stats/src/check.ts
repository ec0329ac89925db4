import { InputError } from './input-error.js';

/** Refuses two lists whose entries should pair up but cannot. `what` names them, as in "The vectors". */
export function checkSameLength(a: ArrayLike<unknown>, b: ArrayLike<unknown>, what = 'The two lists'): void {
  if (a.length !== b.length) throw new InputError(`${what} differ in length: ${a.length} and ${b.length}.`);
}

export function checkSorted(values: ArrayLike<number>): void {
  for (let i = 1; i < values.length; i++) {
    if (values[i - 1] > values[i])
      throw new InputError(`The values must be sorted upwards, and ${values[i]} follows ${values[i - 1]}.`);
  }
}

/** Refuses a share or probability outside 0 to 1. NaN, as from an empty sample, passes on. */
export function checkShare(value: number, what: string): void {
  if (value < 0 || value > 1) throw new InputError(`${what} must lie from 0 to 1, not at ${value}.`);
}
