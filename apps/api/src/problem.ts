import { STATUS_CODES } from 'node:http';
import { isInputError, type MessageParts, wordMessage } from '@beliefspace/core';
import { Refusal, scrub } from '@beliefspace/jobs';

/** A refusal that the client may read. */
export class Problem extends Error {
  readonly parts: MessageParts;

  constructor(
    readonly status: number,
    detail: string | MessageParts,
    readonly headers: Record<string, string> = {},
  ) {
    const parts = typeof detail === 'string' ? [detail] : detail;
    super(wordMessage(parts));
    this.parts = parts;
  }

  /** As RFC 9457 has it, with the parts of a message that names a field. */
  toJSON(): { type: string; title: string; status: number; detail: string; parts?: MessageParts } {
    const { status, message: detail, parts } = this;
    const named = parts.some((part) => typeof part !== 'string');
    return { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, detail, ...(named && { parts }) };
  }
}

export const serverFault = new Problem(500, 'The server failed. Its log says where.');

const STATUSES = { forbidden: 403, missing: 404, busy: 429 };

/** `root` is the data folder. */
export function problemOf(error: unknown, root: string): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Refusal)
    return new Problem(STATUSES[error.reason], error.message, error.reason === 'busy' ? { 'retry-after': '5' } : {});
  return isInputError(error) ? new Problem(422, scrub(error.parts, root)) : serverFault;
}
