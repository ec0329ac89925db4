import { JOB_KINDS, type Job } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { Api } from '../http/api.js';
import { viewOf } from '../job-view.js';
import { type JobView, job, jobRequest } from '../schemas/jobs.js';
import { laterVotes } from '../schemas/quick.js';

const STANCES = { agree: 1, disagree: -1, pass: 0 } as const;

const wait = z.coerce.number().min(0).max(60).optional().describe('Seconds to wait for the job to end.');

export function addJobRoutes({ route, jobs, settings }: Api): void {
  const view = (own: Job): JobView => viewOf(own, settings.token);
  function accepted(own: Job, c: Context): JobView {
    c.header('location', `/jobs/${own.id}`);
    return view(own);
  }

  const summary = `Start a job: ${Object.keys(JOB_KINDS).join(', ')}`;
  route(
    'POST /jobs',
    { operationId: 'startJob', summary, body: jobRequest, answer: job, status: 202 },
    async ({ body }, c) => accepted(await jobs.submit(body), c),
  );

  route(
    'POST /spaces/{id}/update',
    {
      operationId: 'update',
      summary: 'Add votes to a space, by a job that is on disk with them',
      body: laterVotes,
      answer: job,
      status: 202,
    },
    async ({ id, body }, c) => {
      const votes = body.votes.map(({ vote, ...cast }) => ({ ...cast, stance: STANCES[vote] }));
      return accepted(await jobs.submit({ kind: 'update', space: id }, votes), c);
    },
  );

  const answer = z.object({ jobs: z.array(job) });
  route('GET /jobs', { operationId: 'listJobs', summary: 'List the jobs, newest first', answer }, () => ({
    jobs: jobs.list().map(view),
  }));

  route(
    'GET /jobs/{id}',
    { operationId: 'getJob', summary: "A job's state and progress", query: z.object({ wait }), answer: job },
    ({ id }, { req }) => jobs.wait(id, 1000 * Number(req.query('wait') ?? 0), req.raw.signal).then(view),
  );

  route(
    'POST /jobs/{id}/cancel',
    { operationId: 'cancelJob', summary: 'Cancel a job; one that has ended stays as it is', answer: job },
    ({ id }) => jobs.cancel(id).then(view),
  );
}
