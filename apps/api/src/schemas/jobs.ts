import { JOB_KINDS, type JobRequest } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';
import { id, problem, warned } from './common.js';
import { bodyOf } from './options.js';

const [first, ...others] = Object.entries(JOB_KINDS).map(([kind, schema]) =>
  bodyOf(schema)
    .extend({ kind: z.literal(kind) })
    .openapi(`${kind[0].toUpperCase()}${kind.slice(1)}Job`),
);

export const jobRequest = z
  .discriminatedUnion('kind', [first, ...others])
  .describe("A command's options in camel case, with the same defaults, and with ids in place of paths.")
  .openapi('JobRequest') as z.ZodType as z.ZodType<JobRequest>;

export const job = z
  .object({
    id: id.describe('Once a train or network job has succeeded, also the id of its space or network.'),
    request: jobRequest,
    state: z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']),
    created: z.iso.datetime(),
    finished: z.iso.datetime().optional(),
    progress: z.object({ stage: z.string(), done: z.number(), total: z.number() }).optional(),
    ...warned,
    error: problem.optional(),
    files: z.array(z.string()).describe('What the job wrote: a report with its figures and tables, or a space.'),
    report: z.string().optional().describe('A link that a browser can open without the token for at least an hour.'),
  })
  .openapi('Job');

export type JobView = z.output<typeof job>;
