import { addDataset, changeDataset, datasetPath, getDataset, listDatasets } from '@beliefspace/jobs';
import type { HttpBindings } from '@hono/node-server';
import { z } from '@hono/zod-openapi';
import { type Api, json, refusals } from '../http/api.js';
import { receiveFiles } from '../http/upload.js';
import { invalid } from '../problem.js';
import { printedBy } from '../schemas/common.js';
import { changes, checkRequest, dataset, upload, uploadQuery } from '../schemas/datasets.js';

export function addDatasetRoutes({ app, route, jobs, quick, settings }: Api): void {
  const { folder } = jobs;

  // Described apart from its handler, because the validator would read the whole upload into memory.
  app.openAPIRegistry.registerPath({
    method: 'post',
    path: '/datasets',
    operationId: 'uploadDataset',
    summary: 'Upload a file, or the files of a Polis export',
    request: { query: uploadQuery, body: { required: true, content: { 'multipart/form-data': { schema: upload } } } },
    responses: { 201: json(dataset), ...refusals },
  });
  app.post('/datasets', async (c) => {
    const { incoming } = c.env as HttpBindings;
    const about = uploadQuery.safeParse(c.req.query());
    if (!about.success) throw invalid(about.error);
    const stored = await addDataset(folder, (dir) => receiveFiles(incoming, dir, settings.maxUpload), about.data);
    return c.json(stored, 201, { location: `/datasets/${stored.id}` });
  });

  const answer = z.object({ datasets: z.array(dataset) });
  route('GET /datasets', { operationId: 'listDatasets', summary: 'List the data sets, newest first', answer }, () => ({
    datasets: listDatasets(folder),
  }));

  route(
    'GET /datasets/{id}',
    { operationId: 'getDataset', summary: "A data set's name, files and options", answer: dataset },
    ({ id }) => getDataset(folder, id),
  );

  route(
    'PATCH /datasets/{id}',
    {
      operationId: 'changeDataset',
      summary: 'Rename a data set, or replace its options',
      body: changes,
      answer: dataset,
    },
    ({ id, body }) => changeDataset(folder, id, body),
  );

  route(
    'POST /datasets/{id}/check',
    {
      operationId: 'checkDataset',
      summary: 'Say what a data set holds, and what is left out',
      body: checkRequest,
      answer: printedBy('check'),
    },
    ({ id, body }, c) => {
      const { groups: _, ...kept } = getDataset(folder, id).options;
      return quick.check({ path: datasetPath(folder, id), request: { ...kept, ...body } }, c.req.raw.signal);
    },
  );
}
