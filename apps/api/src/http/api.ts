import type { OpenAPIHono, RouteConfig, z } from '@hono/zod-openapi';
import type { JobQueue } from '../jobs/queue.js';
import type { Logger } from '../log.js';
import type { AllowedModel } from '../models.js';
import type { Quick } from '../quick/quick.js';
import { problem } from '../schemas/common.js';
import type { Settings } from '../settings.js';
import type { DataFolder } from '../store/folder.js';

/** What routes are added to, and what they work with. */
export interface Api {
  app: OpenAPIHono;
  settings: Settings;
  folder: DataFolder;
  models: AllowedModel[];
  queue: JobQueue;
  quick: Quick;
  log: Logger;
  /** Aborted when the server begins to shut down. */
  closing: AbortSignal;
}

interface JsonContent<Schema> {
  description: string;
  content: { 'application/json': { schema: Schema } };
}

export function json<Schema extends z.ZodType>(schema: Schema, description = 'OK'): JsonContent<Schema> {
  return { description, content: { 'application/json': { schema } } };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema): JsonContent<Schema> & { required: true } {
  return { ...json(schema, ''), required: true };
}

/** Spread into every route's responses. */
export const refusals = {
  default: { description: 'Why the request failed.', content: { 'application/problem+json': { schema: problem } } },
} satisfies RouteConfig['responses'];
