/** A call that cannot be met, though nothing is wrong with the user's data. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly reason: 'missing' | 'busy' | 'forbidden',
    message: string,
  ) {
    super(message);
  }
}

/** The refusal of an id that names nothing. */
export const notFound = (what: string): Refusal => new Refusal('missing', `There is no such ${what}.`);
