import { InputError } from '@beliefspace/stats';

/** Throws an `InputError` unless `texts` is an array of strings. */
export function assertTexts(texts: readonly string[]): void {
  if (!Array.isArray(texts)) throw new InputError('Give the texts as an array of strings.');
  const index = texts.findIndex((text) => typeof text !== 'string');
  if (index >= 0) throw new InputError(`The text at index ${index} is not a string.`);
}
