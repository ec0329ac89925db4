import { open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { getJob, ID, type Job, jobFile, notFound } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { type Api, refusals } from '../http/api.js';
import { Problem } from '../problem.js';
import { id, printedBy } from '../schemas/common.js';

/** A report holds users' text and its own scripts. The sandbox gives it an origin from which the API is out of reach. */
const HEADERS = {
  'content-security-policy': 'sandbox allow-scripts allow-downloads',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
};

async function send({ req }: Context, path: string): Promise<Response> {
  const file = await open(path).catch((error) => Promise.reject(error.code === 'ENOENT' ? notFound('file') : error));
  const length = String((await file.stat()).size);
  const headers = {
    ...HEADERS,
    'content-type': getMimeType(path) ?? 'application/octet-stream',
    'content-length': length,
  };
  if (req.method !== 'HEAD')
    return new Response(Readable.toWeb(file.createReadStream()) as ReadableStream, { headers });
  await file.close();
  return new Response(null, { headers });
}

export function addResultRoutes({ app, route, jobs: { folder } }: Api): void {
  const succeeded = (id: string): Job => {
    if (!ID.test(id)) throw notFound('job');
    const job = getJob(folder, id);
    if (job.state === 'succeeded') return job;
    throw new Problem(409, `The job has no result, as its state is ${job.state}.`);
  };

  route(
    'GET /jobs/{id}/result',
    { operationId: 'getResult', summary: "A job's result", answer: printedBy('COMMAND') },
    ({ id }, c) => send(c, jobFile(folder, succeeded(id).id)),
  );

  // Described apart from its handler, because OpenAPI has no parameter that spans slashes.
  app.openAPIRegistry.registerPath({
    method: 'get',
    path: '/jobs/{id}/files/{name}',
    operationId: 'getFile',
    summary: "One of a job's files, such as report.html",
    request: { params: z.object({ id, name: z.string().describe("One of the job's `files`.") }) },
    responses: { 200: { description: 'The file', content: { '*/*': { schema: {} } } }, ...refusals },
  });
  app.get('/jobs/:id/files/:name{.+}', (c) => {
    const { id, name } = c.req.param();
    if (!succeeded(id).files.includes(name)) throw notFound('file');
    return send(c, jobFile(folder, id, name));
  });
}
