import { existsSync } from 'node:fs';
import { datasetPath, getSaved, listSaved, notFound, originOf, type Saved, type SavedKind } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { Api } from '../http/api.js';
import { id } from '../schemas/common.js';
import { networkAnswer, quickCalls, spaceAnswer } from '../schemas/quick.js';

type Name = keyof typeof quickCalls;

export function addQuickRoutes({ route, jobs: { folder }, quick }: Api): void {
  /** `ask` gives the answer as JSON. */
  async function respond(kind: SavedKind, id: string, ask: (saved: Saved) => Promise<string>): Promise<Response> {
    const saved = getSaved(folder, kind, id);
    // It may be deleted while it is loaded.
    const text = await ask(saved).catch((error) => Promise.reject(existsSync(saved.dir) ? error : notFound(kind)));
    return new Response(text, { headers: { 'content-type': 'application/json' } });
  }

  function add<Own extends Name>(
    kind: SavedKind,
    name: Own,
    ask: (saved: Saved, body: z.output<(typeof quickCalls)[Own]['body']>, c: Context) => Promise<string>,
  ): void {
    route<object, object>(
      `POST /${kind}s/{id}/${name}`,
      { operationId: name, ...quickCalls[name] },
      ({ id, body }, c) => respond(kind, id, (saved) => ask(saved, body as never, c)),
    );
  }

  for (const [kind, operationId] of Object.entries({ space: 'listSpaces', network: 'listNetworks' })) {
    const summary = `List the ids of the ${kind}s: those of jobs, and the folders in the data folder's "${kind}s"`;
    route(`GET /${kind}s`, { operationId, summary, answer: z.object({ [`${kind}s`]: z.array(id) }) }, () => ({
      [`${kind}s`]: listSaved(folder, kind as SavedKind),
    }));
  }

  route(
    'GET /spaces/{id}',
    { operationId: 'getSpace', summary: "A space's settings, counts and statements", answer: spaceAnswer },
    ({ id }) => respond('space', id, (saved) => quick.ask('describe', saved, null)),
  );

  route(
    'GET /networks/{id}',
    { operationId: 'getNetwork', summary: "A network's items", answer: networkAnswer },
    ({ id }) => respond('network', id, (saved) => quick.network('items', saved, null)),
  );

  add('space', 'embed', (saved, { texts }) => quick.embed(saved, texts));
  for (const name of ['ask', 'nearest', 'place', 'predict'] as const)
    add('space', name, (saved, body) => quick.ask(name, saved, body));
  add('space', 'support', (saved, body, c) => {
    const { groups = originOf(folder, c.req.param('id') as string)?.options.groups } = body;
    return quick.ask('support', saved, { ...body, groups: groups && datasetPath(folder, groups) });
  });
  // From the body as it came, since zod drops the key __proto__, which is a fine name for an item.
  add('network', 'energies', async (saved, _, c) => quick.network('energies', saved, await c.req.json()));
}
