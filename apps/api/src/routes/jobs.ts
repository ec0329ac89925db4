import { setTimeout } from 'node:timers/promises';
import { z } from '@hono/zod-openapi';
import { type Api, json, jsonBody, refusals } from '../http/api.js';
import { submitter } from '../jobs/submit.js';
import { getJob, viewOf } from '../jobs/view.js';
import { byId as params } from '../schemas/common.js';
import { job, jobRequest } from '../schemas/jobs.js';
import { endJob, isUnfinished, listJobs } from '../store/jobs.js';
import { removeWithDerived } from '../store/removal.js';

const POLL_MS = 50;

const wait = z.coerce.number().min(0).max(60).optional().describe('Seconds to wait for the job to end.');

export function addJobRoutes(api: Api): void {
  const { app, folder, quick, closing } = api;
  const submit = submitter(api);

  app.openapi(
    {
      method: 'post',
      path: '/jobs',
      operationId: 'startJob',
      summary: 'Start train, evaluate, map, network or simulate',
      request: { body: jsonBody(jobRequest) },
      responses: { 202: json(job, 'Accepted and stored'), ...refusals },
    },
    async (c) => {
      const stored = await submit(c.req.valid('json'));
      return c.json(viewOf(api, stored), 202, { location: `/jobs/${stored.id}` });
    },
  );

  app.openapi(
    {
      method: 'get',
      path: '/jobs',
      operationId: 'listJobs',
      summary: 'List the jobs, newest first',
      responses: { 200: json(z.object({ jobs: z.array(job) })), ...refusals },
    },
    (c) => c.json({ jobs: listJobs(folder).map((stored) => viewOf(api, stored)) }, 200),
  );

  app.openapi(
    {
      method: 'get',
      path: '/jobs/{id}',
      operationId: 'getJob',
      summary: "A job's state and progress",
      request: { params, query: z.object({ wait }) },
      responses: { 200: json(job), ...refusals },
    },
    async (c) => {
      const { id } = c.req.valid('param');
      const until = Date.now() + 1000 * (c.req.valid('query').wait ?? 0);
      while (Date.now() < until && isUnfinished(folder, id) && !closing.aborted && !c.req.raw.signal.aborted)
        await setTimeout(POLL_MS);
      return c.json(getJob(api, id), 200);
    },
  );

  app.openapi(
    {
      method: 'post',
      path: '/jobs/{id}/cancel',
      operationId: 'cancelJob',
      summary: 'Cancel a job; one that has ended stays as it is',
      request: { params },
      responses: { 200: json(job), ...refusals },
    },
    async (c) => {
      const { id } = c.req.valid('param');
      if (isUnfinished(folder, id)) await endJob(folder, id, { state: 'cancelled' });
      return c.json(getJob(api, id), 200);
    },
  );

  app.openapi(
    {
      method: 'delete',
      path: '/jobs/{id}',
      operationId: 'deleteJob',
      summary: 'Delete a job, its results and every job derived from them',
      request: { params },
      responses: { 204: { description: 'Deleted' }, ...refusals },
    },
    async (c) => {
      await removeWithDerived(folder, 'jobs', getJob(api, c.req.valid('param').id).id);
      quick.forget();
      return c.body(null, 204);
    },
  );
}
