import { InputError } from '@beliefspace/stats';

/** `what` names the values, and `each` what they belong to. */
export function assertLength(what: string, values: { length: number }, length: number, each: string): void {
  if (values?.length === length) return;
  throw new InputError(`${what} must have ${length} entries, one for each ${each}, and has ${values?.length}.`);
}

/** Refuses anything but 0, ..., `count` - 1. */
export function assertPosition(what: string, position: number, count: number): void {
  if (position >>> 0 === position && position < count) return;
  throw new InputError(`There is no ${what} at position ${position}: there are ${count}, numbered from 0.`);
}
