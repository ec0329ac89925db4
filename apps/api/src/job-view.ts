import { type MessageParts, wordMessage } from '@beliefspace/core';
import { JOB_KINDS, type Job } from '@beliefspace/jobs';
import type { OptionSchema } from '@beliefspace/workflows/options';
import { signedLink } from './http/access.js';
import { Problem, serverFault } from './problem.js';
import type { JobView } from './schemas/jobs.js';

const REPORT = 'report.html';

/** A job as clients see it, whose messages name the fields of its request. */
export function viewOf({ warnings, error, ...job }: Job, token?: string): JobView {
  const schema: OptionSchema = JOB_KINDS[job.request.kind];
  const asFields = (parts: MessageParts): MessageParts =>
    parts.map((part) =>
      typeof part === 'string' ? part : { ...part, option: schema[part.option]?.field ?? part.option },
    );
  const warningParts = warnings.map(asFields);
  return {
    ...job,
    warnings: warningParts.map((parts) => wordMessage(parts)),
    warningParts,
    error: job.state === 'failed' ? (error ? new Problem(422, asFields(error)) : serverFault).toJSON() : undefined,
    report: job.files.includes(REPORT) ? signedLink(`/jobs/${job.id}/files/${REPORT}`, token) : undefined,
  };
}
