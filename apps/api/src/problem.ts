import { STATUS_CODES } from 'node:http';
import { isInputError } from '@beliefspace/core';

/** A refusal that the client may read. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(detail);
  }

  /** As RFC 9457 has it. */
  toJSON(): { type: string; title: string; status: number; detail: string } {
    return { type: 'about:blank', title: STATUS_CODES[this.status] ?? '', status: this.status, detail: this.message };
  }
}

export const tooBusy = (detail: string): Problem => new Problem(429, detail, { 'retry-after': '5' });

export const notFound = (what: string): Problem => new Problem(404, `There is no such ${what}.`);

export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isInputError(error)) return new Problem(422, error.message);
  return new Problem(500, 'The server failed. Its log says where.');
}
