import type { HttpBindings } from '@hono/node-server';
import { z } from '@hono/zod-openapi';
import { type Api, json, jsonBody, refusals } from '../http/api.js';
import { receiveFiles } from '../http/upload.js';
import { byId as params, printedBy } from '../schemas/common.js';
import { checkRequest, dataset, upload } from '../schemas/datasets.js';
import { addDataset, datasetPath, getDataset, listDatasets } from '../store/datasets.js';
import { removeWithDerived } from '../store/removal.js';

export function addDatasetRoutes({ app, folder, quick, settings }: Api): void {
  // Described apart from its handler, because the validator would read the whole upload into memory.
  app.openAPIRegistry.registerPath({
    method: 'post',
    path: '/datasets',
    operationId: 'uploadDataset',
    summary: 'Upload a file, or the files of a Polis export',
    request: { body: { required: true, content: { 'multipart/form-data': { schema: upload } } } },
    responses: { 201: json(dataset, 'Stored'), ...refusals },
  });
  app.post('/datasets', async (c) => {
    const { incoming } = c.env as HttpBindings;
    const stored = await addDataset(folder, (dir) => receiveFiles(incoming, dir, settings.maxUpload));
    return c.json(stored, 201, { location: `/datasets/${stored.id}` });
  });

  app.openapi(
    {
      method: 'get',
      path: '/datasets',
      operationId: 'listDatasets',
      summary: 'List the data sets, newest first',
      responses: { 200: json(z.object({ datasets: z.array(dataset) })), ...refusals },
    },
    (c) => c.json({ datasets: listDatasets(folder) }, 200),
  );

  app.openapi(
    {
      method: 'get',
      path: '/datasets/{id}',
      operationId: 'getDataset',
      summary: "List a data set's files",
      request: { params },
      responses: { 200: json(dataset), ...refusals },
    },
    (c) => c.json(getDataset(folder, c.req.valid('param').id), 200),
  );

  app.openapi(
    {
      method: 'post',
      path: '/datasets/{id}/check',
      operationId: 'checkDataset',
      summary: 'Say what a data set holds, and what is left out',
      request: { params, body: jsonBody(checkRequest) },
      responses: { 200: json(printedBy('check')), ...refusals },
    },
    async (c) => {
      const path = datasetPath(folder, c.req.valid('param').id);
      return c.json(await quick.check({ path, request: c.req.valid('json') }, c.req.raw.signal), 200);
    },
  );

  app.openapi(
    {
      method: 'delete',
      path: '/datasets/{id}',
      operationId: 'deleteDataset',
      summary: 'Delete a data set, and every job, space, network and report derived from it',
      request: { params },
      responses: { 204: { description: 'Deleted' }, ...refusals },
    },
    async (c) => {
      await removeWithDerived(folder, 'datasets', getDataset(folder, c.req.valid('param').id).id);
      quick.forget();
      return c.body(null, 204);
    },
  );
}
