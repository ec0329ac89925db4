import { readFile } from 'node:fs/promises';
import { z } from '@hono/zod-openapi';
import { getMimeType } from 'hono/utils/mime';
import manifest from '../../package.json' with { type: 'json' };
import type { Api } from '../http/api.js';
import { ownFile } from '../own-file.js';
import { Problem } from '../problem.js';

const PAGE = { '/': 'page/index.html', '/page.css': 'page/page.css', '/page.js': 'dist/page.js' };
const PAGE_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export function addServiceRoutes({ app, route, jobs: { queue, models }, settings }: Api): void {
  route(
    'GET /health',
    {
      operationId: 'health',
      summary: 'Whether the server can take work; 503 while Redis is out of reach',
      security: [],
      answer: z.object({ status: z.literal('ok'), version: z.string(), queue: z.enum(['local', 'redis']) }),
    },
    () => {
      if (!queue.isReachable()) throw new Problem(503, 'Redis is out of reach. Jobs wait until it is back.');
      return { status: 'ok' as const, version: manifest.version, queue: queue.kind };
    },
  );

  route(
    'GET /models',
    {
      operationId: 'listModels',
      summary: 'The models that a job may name, the default first; with none, jobs get the built-in choice',
      answer: z.object({ models: z.array(z.string()) }),
    },
    () => ({ models: models.map(({ name }) => name) }),
  );

  app.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  let document: string | undefined;
  app.get('/openapi.json', (c) => {
    const info = { title: 'Beliefspace', version: manifest.version, description: manifest.description };
    const security = settings.token ? [{ token: [] }] : [];
    document ??= JSON.stringify(app.getOpenAPI31Document({ openapi: '3.1.0', info, security }));
    return c.body(document, 200, { 'content-type': 'application/json' });
  });

  for (const [path, file] of Object.entries(PAGE)) {
    const headers = { 'content-type': getMimeType(file) as string, 'content-security-policy': PAGE_POLICY };
    app.get(path, async (c) => c.body(await readFile(ownFile(file), 'utf8'), 200, headers));
  }
}
