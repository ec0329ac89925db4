import type { Jobs } from '@beliefspace/jobs';
import { type OpenAPIHono, type RouteConfig, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { Quick } from '../quick/quick.js';
import { id, problem } from '../schemas/common.js';
import type { Settings } from '../settings.js';

interface Route<Body, Answer> extends Pick<RouteConfig, 'security'> {
  operationId: string;
  summary: string;
  body?: z.ZodType<Body>;
  query?: z.ZodObject;
  /** Without one, the status is 204. */
  answer?: z.ZodType<Answer>;
  status?: 200 | 202;
}

/** Describes a route, and checks its requests. `line` is such as `GET /jobs/{id}`. */
type AddRoute = <Body, Answer = void>(
  line: `${'GET' | 'POST' | 'PATCH' | 'DELETE'} /${string}`,
  route: Route<Body, Answer>,
  handle: (request: { id: string; body: Body }, c: Context) => NoInfer<Answer | Response | Promise<Answer | Response>>,
) => void;

/** What routes are added to, and what they work with. */
export interface Api {
  app: OpenAPIHono;
  route: AddRoute;
  settings: Settings;
  jobs: Jobs;
  quick: Quick;
}

export const json = (schema: z.ZodType) => ({ description: 'OK', content: { 'application/json': { schema } } });

/** Spread into every route's responses. */
export const refusals = {
  default: { description: 'Why the request failed.', content: { 'application/problem+json': { schema: problem } } },
};

export function router(app: OpenAPIHono): AddRoute {
  return (line, { body, query, answer, status = 200, ...about }, handle) => {
    const [method, path] = line.split(' ');
    const config: RouteConfig = {
      ...about,
      method: method.toLowerCase() as RouteConfig['method'],
      path,
      request: {
        params: path.includes('{id}') ? z.object({ id }) : undefined,
        query,
        body: body && { required: true, content: json(body).content },
      },
      responses: { ...(answer ? { [status]: json(answer) } : { 204: { description: 'Done' } }), ...refusals },
    };
    app.openapi(config, async (c: Context) => {
      const result = await handle({ id: c.req.param('id') ?? '', body: c.req.valid('json' as never) }, c);
      if (result instanceof Response) return result as never;
      return (answer ? c.json(result as object, status) : c.body(null, 204)) as never;
    });
  };
}
