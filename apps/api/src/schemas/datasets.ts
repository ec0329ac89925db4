import type { Study } from '@beliefspace/data';
import { z } from '@hono/zod-openapi';
import { id, name, names } from './common.js';

export const dataset = z
  .object({
    formatVersion: z.int(),
    id,
    created: z.iso.datetime(),
    files: z.array(z.object({ name: z.string(), bytes: z.int() })),
  })
  .openapi('Dataset');

export type Dataset = z.output<typeof dataset>;

export const upload = z.object({
  file: z
    .array(z.string().openapi({ format: 'binary' }))
    .describe('One file, whose extension tells its format, or the files of a Polis export.'),
});

/** How votes are read. The options that name a host, a variable or a path of the server are left out on purpose. */
export const reading = z
  .strictObject({
    encoding: name.describe('Of text files, such as windows-1252. Default: utf-8.'),
    sheet: name.describe('The sheet of an xlsx workbook.'),
    personColumn: name,
    statementColumn: name,
    voteColumn: name,
    timeColumn: name.describe('The column that orders revotes.'),
    ignoreColumns: names.describe('Columns of a matrix that are not statements.'),
    agree: names.describe('The values that mean agree.'),
    disagree: names,
    pass: names,
    titleFilter: z.enum(['rules', 'none']).describe('Drops titles that state no belief.'),
  })
  .partial();

const isShallow = (value: unknown, levels: number): boolean =>
  typeof value !== 'object' || (levels > 0 && Object.values(value ?? {}).every((part) => isShallow(part, levels - 1)));

/** Only ever an object: a workflow would take a string for a path. The workflow checks its fields. */
export const study = z
  .looseObject({})
  .refine((value) => isShallow(value, 8), 'It is nested too deeply for a study')
  .describe('The content of a study file. Default: a draft, as check gives it.') as unknown as z.ZodType<Study>;

export const checkRequest = reading
  .extend({ as: z.enum(['votes', 'panel']).optional(), study: study.optional() })
  .openapi('CheckRequest');

export type CheckRequest = z.output<typeof checkRequest>;
