import { getJob, JOB_KINDS, type Job } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';
import type { Api } from '../http/api.js';
import { viewOf } from '../job-view.js';
import { type JobView, job, jobRequest } from '../schemas/jobs.js';

const wait = z.coerce.number().min(0).max(60).optional().describe('Seconds to wait for the job to end.');

export function addJobRoutes({ route, jobs, quick, settings }: Api): void {
  const view = (own: Job): JobView => viewOf(own, settings.token);

  const summary = `Start a job: ${Object.keys(JOB_KINDS).join(', ')}`;
  route(
    'POST /jobs',
    { operationId: 'startJob', summary, body: jobRequest, answer: job, status: 202 },
    async ({ body }, c) => {
      const accepted = await jobs.submit(body);
      c.header('location', `/jobs/${accepted.id}`);
      return view(accepted);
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

  route(
    'DELETE /jobs/{id}',
    { operationId: 'deleteJob', summary: 'Delete a job, its results and every job derived from them' },
    ({ id }) => jobs.remove('jobs', getJob(jobs.folder, id).id).then(() => quick.forget()),
  );
}
