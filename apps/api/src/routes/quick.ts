import { existsSync } from 'node:fs';
import { z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { type Api, json, jsonBody, refusals } from '../http/api.js';
import { notFound } from '../problem.js';
import { id, byId as params } from '../schemas/common.js';
import * as schemas from '../schemas/quick.js';
import { datasetPath } from '../store/datasets.js';
import { getSaved, listSaved, type Saved, type SavedKind } from '../store/saved.js';

interface QuickCall<Request extends z.ZodType> {
  summary: string;
  request: Request;
  answer: z.ZodType;
  /** Gives the answer as JSON. */
  ask(saved: Saved, request: z.output<Request>, c: Context): Promise<string>;
}

export function addQuickRoutes({ app, folder, quick }: Api): void {
  async function respond(kind: SavedKind, id: string, ask: (saved: Saved) => Promise<string>): Promise<never> {
    const saved = getSaved(folder, kind, id);
    // It may be deleted while it is loaded.
    const text = await ask(saved).catch((error) => Promise.reject(existsSync(saved.dir) ? error : notFound(kind)));
    return new Response(text, { headers: { 'content-type': 'application/json' } }) as never;
  }

  function add<Request extends z.ZodType>(kind: SavedKind, name: string, call: QuickCall<Request>): void {
    app.openapi(
      {
        method: 'post',
        path: `/${kind}s/{id}/${name}`,
        operationId: name,
        summary: call.summary,
        request: { params, body: jsonBody(call.request as z.ZodType<object>) },
        responses: { 200: json(call.answer), ...refusals },
      },
      (c) => respond(kind, c.req.valid('param').id, (saved) => call.ask(saved, c.req.valid('json') as never, c)),
    );
  }

  for (const [kind, operationId] of [
    ['space', 'listSpaces'],
    ['network', 'listNetworks'],
  ] as const) {
    app.openapi(
      {
        method: 'get',
        path: `/${kind}s`,
        operationId,
        summary: `List the ids of the ${kind}s: those of jobs, and the folders in the data folder's "${kind}s"`,
        responses: { 200: json(z.object({ [`${kind}s`]: z.array(id) })), ...refusals },
      },
      (c) => c.json({ [`${kind}s`]: listSaved(folder, kind) }, 200),
    );
  }

  app.openapi(
    {
      method: 'get',
      path: '/spaces/{id}',
      operationId: 'getSpace',
      summary: "A space's settings, counts and statements",
      request: { params },
      responses: { 200: json(schemas.spaceAnswer), ...refusals },
    },
    (c) => respond('space', c.req.valid('param').id, (saved) => quick.ask('describe', saved, null)),
  );

  add('space', 'embed', {
    summary: 'One vector per text',
    request: schemas.embedRequest,
    answer: schemas.embedAnswer,
    ask: (saved, { texts }) => quick.embed(saved, texts),
  });
  add('space', 'nearest', {
    summary: 'The beliefs nearest to a text or a belief',
    request: schemas.nearestRequest,
    answer: schemas.nearestAnswer,
    ask: (saved, request) => quick.ask('nearest', saved, request),
  });
  add('space', 'place', {
    summary: 'Place a person by their votes',
    request: schemas.placeRequest,
    answer: schemas.placeAnswer,
    ask: (saved, request) => quick.ask('place', saved, request),
  });
  add('space', 'predict', {
    summary: "Predict people's stances on statements, known or new",
    request: schemas.predictRequest,
    answer: schemas.predictAnswer,
    ask: (saved, request) => quick.ask('predict', saved, request),
  });
  add('space', 'support', {
    summary: 'The support to expect for a draft statement, in each group',
    request: schemas.supportRequest,
    answer: schemas.supportAnswer,
    ask: (saved, { statement, groups }) =>
      quick.ask('support', saved, { statement, groups: groups && datasetPath(folder, groups) }),
  });
  add('network', 'energies', {
    summary: "The energies of one person's new answers",
    request: schemas.energiesRequest,
    answer: schemas.energiesAnswer,
    // From the body as it came, since zod drops the key __proto__, which is a fine name for an item.
    ask: async (saved, _, c) => quick.energies(saved, { answers: (await c.req.json()).answers }),
  });
}
