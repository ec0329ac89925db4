import { OpenAPIHono } from '@hono/zod-openapi';
import { cors } from 'hono/cors';
import { HTTPException } from 'hono/http-exception';
import { routePath } from 'hono/route';
import type { Logger } from 'pino';
import { invalid, Problem, problemOf } from '../problem.js';
import { addDatasetRoutes } from '../routes/datasets.js';
import { addJobRoutes } from '../routes/jobs.js';
import { addQuickRoutes } from '../routes/quick.js';
import { addRemovalRoutes } from '../routes/removal.js';
import { addResultRoutes } from '../routes/results.js';
import { addServiceRoutes } from '../routes/service.js';
import { isLoopback, refuseForeign, requireToken } from './access.js';
import { type Api, router } from './api.js';
import { readBody } from './body.js';

export function respond(problem: Problem): Response {
  const headers = { ...problem.headers, 'content-type': 'application/problem+json' };
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}

export function createApp(parts: Omit<Api, 'app' | 'route'>, log: Logger): OpenAPIHono {
  const { settings, jobs } = parts;
  const app = new OpenAPIHono({
    defaultHook(result) {
      if (!result.success) throw invalid(result.error);
    },
  });
  app.notFound(() => respond(new Problem(404, 'There is no such route.')));
  app.onError((error) => {
    if (error instanceof HTTPException) return respond(new Problem(error.status, error.message));
    const problem = problemOf(error, jobs.folder.root);
    if (problem.status === 500) log.error({ error }, 'request broke');
    return respond(problem);
  });

  app.use(async (c, next) => {
    const start = performance.now();
    await next();
    // The route's pattern, since the path and the query are the client's own words.
    const ms = Math.round(performance.now() - start);
    log.info({ method: c.req.method, route: routePath(c), status: c.res.status, ms }, 'request');
  });
  if (isLoopback(settings.host)) app.use(refuseForeign(settings));
  if (settings.origin.length > 0) app.use(cors({ origin: settings.origin, exposeHeaders: ['location'], maxAge: 600 }));
  if (settings.token) app.use(requireToken(settings.token));
  app.use(readBody);

  for (const add of [
    addServiceRoutes,
    addDatasetRoutes,
    addJobRoutes,
    addResultRoutes,
    addRemovalRoutes,
    addQuickRoutes,
  ])
    add({ ...parts, app, route: router(app) });
  return app;
}
