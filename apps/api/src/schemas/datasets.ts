import { DATASET_OPTIONS } from '@beliefspace/jobs';
import { checkOptions, type RemoteOptions } from '@beliefspace/workflows/options';
import { z } from '@hono/zod-openapi';
import { id } from './common.js';
import { bodyOf } from './options.js';

const name = z.string().max(250).regex(/\S/, 'Give a name');
const parent = id.optional().describe('The data set or space that it belongs to, and is deleted with.');
const options = bodyOf(DATASET_OPTIONS).describe('They apply to every check and job that does not give its own.');

export const dataset = z
  .object({
    formatVersion: z.int(),
    id,
    created: z.iso.datetime(),
    name: z.string(),
    parent,
    files: z.array(z.object({ name: z.string(), bytes: z.int() })),
    options: options as z.ZodType<RemoteOptions<typeof DATASET_OPTIONS>>,
  })
  .openapi('Dataset');

export const upload = z.object({
  file: z
    .array(z.string().openapi({ format: 'binary' }))
    .describe('One file, whose extension tells its format, or the files of a Polis export.'),
});

export const uploadQuery = z.object({
  name: name.optional().describe("Default: the file's name, or the topic of a Polis export."),
  parent,
});

export const changes = z.strictObject({ name, options: dataset.shape.options }).partial();

export const checkRequest = bodyOf(checkOptions).openapi('CheckRequest');

export type CheckRequest = RemoteOptions<typeof checkOptions>;
