import { addDataset, datasetPath, getDataset, listDatasets } from '@beliefspace/jobs';
import type { HttpBindings } from '@hono/node-server';
import { z } from '@hono/zod-openapi';
import { type Api, json, refusals } from '../http/api.js';
import { receiveFiles } from '../http/upload.js';
import { printedBy } from '../schemas/common.js';
import { checkRequest, dataset, upload } from '../schemas/datasets.js';

export function addDatasetRoutes({ app, route, jobs, quick, settings }: Api): void {
  const { folder } = jobs;

  // Described apart from its handler, because the validator would read the whole upload into memory.
  app.openAPIRegistry.registerPath({
    method: 'post',
    path: '/datasets',
    operationId: 'uploadDataset',
    summary: 'Upload a file, or the files of a Polis export',
    request: { body: { required: true, content: { 'multipart/form-data': { schema: upload } } } },
    responses: { 201: json(dataset), ...refusals },
  });
  app.post('/datasets', async (c) => {
    const { incoming } = c.env as HttpBindings;
    const stored = await addDataset(folder, (dir) => receiveFiles(incoming, dir, settings.maxUpload));
    return c.json(stored, 201, { location: `/datasets/${stored.id}` });
  });

  const answer = z.object({ datasets: z.array(dataset) });
  route('GET /datasets', { operationId: 'listDatasets', summary: 'List the data sets, newest first', answer }, () => ({
    datasets: listDatasets(folder),
  }));

  route(
    'GET /datasets/{id}',
    { operationId: 'getDataset', summary: "List a data set's files", answer: dataset },
    ({ id }) => getDataset(folder, id),
  );

  route(
    'POST /datasets/{id}/check',
    {
      operationId: 'checkDataset',
      summary: 'Say what a data set holds, and what is left out',
      body: checkRequest,
      answer: printedBy('check'),
    },
    ({ id, body }, c) => quick.check({ path: datasetPath(folder, id), request: body }, c.req.raw.signal),
  );

  route(
    'DELETE /datasets/{id}',
    { operationId: 'deleteDataset', summary: 'Delete a data set, and everything derived from it' },
    ({ id }) => jobs.remove('datasets', getDataset(folder, id).id).then(() => quick.forget()),
  );
}
