import { checkOptions, type RemoteOptions } from '@beliefspace/workflows/options';
import { z } from '@hono/zod-openapi';
import { id } from './common.js';
import { bodyOf } from './options.js';

export const dataset = z
  .object({
    formatVersion: z.int(),
    id,
    created: z.iso.datetime(),
    files: z.array(z.object({ name: z.string(), bytes: z.int() })),
  })
  .openapi('Dataset');

export const upload = z.object({
  file: z
    .array(z.string().openapi({ format: 'binary' }))
    .describe('One file, whose extension tells its format, or the files of a Polis export.'),
});

export const checkRequest = bodyOf(checkOptions).openapi('CheckRequest');

export type CheckRequest = RemoteOptions<typeof checkOptions>;
