import { STATUS_CODES } from 'node:http';
import { isInputError, type MessageParts, option, wordMessage } from '@beliefspace/core';
import { Refusal, scrub } from '@beliefspace/jobs';
import type { z } from 'zod';
import type { problem } from './schemas/common.js';

/** A refusal that the client may read. */
export class Problem extends Error {
  readonly parts: MessageParts;

  constructor(
    readonly status: number,
    detail: string | MessageParts,
    readonly headers: Record<string, string> = {},
    /** The study and the columns of a panel that was refused. */
    readonly draft?: Record<string, unknown>,
  ) {
    const parts = typeof detail === 'string' ? [detail] : detail;
    super(wordMessage(parts));
    this.parts = parts;
  }

  /** As RFC 9457 has it, with the parts of a message that names a field. */
  toJSON(): z.output<typeof problem> {
    const { status, message: detail, parts, draft } = this;
    const named = parts.some((part) => typeof part !== 'string');
    return { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, detail, ...(named && { parts }), draft };
  }
}

export const serverFault = new Problem(500, 'The server failed. Its log says where.');

/** Of a request that breaks its schema. */
export function invalid({ issues: [{ path, message }] }: z.ZodError): Problem {
  const field = path.length > 0 ? option(path.join('.').slice(0, 200)) : 'The body';
  return new Problem(400, [field, `: ${message.slice(0, 300)}.`]);
}

const STATUSES = { forbidden: 403, missing: 404, busy: 429 };

/** `root` is the data folder. */
export function problemOf(error: unknown, root: string): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Refusal)
    return new Problem(STATUSES[error.reason], error.message, error.reason === 'busy' ? { 'retry-after': '5' } : {});
  if (!isInputError(error)) return serverFault;
  return new Problem(422, scrub(error.parts, root), {}, (error as Partial<Problem>).draft);
}
