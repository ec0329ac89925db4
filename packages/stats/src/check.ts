import { InputError } from './input-error.js';

/** Refuses two lists whose entries should pair up but cannot. `what` names them, as in "The vectors". */
export function checkSameLength(a: ArrayLike<unknown>, b: ArrayLike<unknown>, what = 'The two lists'): void {
  if (a.length !== b.length) throw new InputError(`${what} differ in length: ${a.length} and ${b.length}.`);
}
