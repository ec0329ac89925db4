import type { MessageParts } from '@beliefspace/core';
import { ID } from '@beliefspace/jobs';
import { z } from '@hono/zod-openapi';

export const id = z.string().regex(ID, 'Give an id that this server gave out');

export const name = z.string().min(1).max(1000);

const mention = z.object({ option: z.string(), value: z.union([z.string(), z.number()]).optional() });
const parts: z.ZodType<MessageParts> = z
  .array(z.union([z.string(), mention]))
  .describe('A message as its words and the fields that it names, so that a form can put its labels there.')
  .openapi('MessageParts');

export const warned = {
  warnings: z.array(z.string()).describe('What the user should know although the call succeeded.'),
  warningParts: z.array(parts),
};

export const problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    parts: parts.optional(),
    draft: z
      .looseObject({})
      .optional()
      .describe('Where a check refuses a panel: a `study` to correct, and the `columns`.'),
  })
  .openapi('Problem');

/** An object whose fields are documented with the command that prints it. */
export const printedBy = (command: string): z.ZodType<object> =>
  z.looseObject({}).describe(`The JSON of the command \`${command}\`.`);
