/** A fault in what the user gave. Its message names the file, the row or column, and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** Unlike `instanceof`, this also knows an error from another thread or another copy of this package. */
export function isInputError(error: unknown): error is InputError {
  return (error as Error | undefined)?.name === 'InputError';
}
