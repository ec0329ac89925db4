import { z } from '@hono/zod-openapi';
import { ID } from '../store/folder.js';

export const id = z.string().regex(ID);
export const byId = z.object({ id });

export const name = z.string().min(1).max(1000);
export const names = z.array(name).max(1000);

export const warnings = z.array(z.string()).describe('What the user should know although the call succeeded.');

export const problem = z
  .object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() })
  .openapi('Problem');

/** An object whose fields are documented with the command that prints it. */
export const printedBy = (command: string): z.ZodObject =>
  z.looseObject({}).describe(`What \`beliefspace ${command} --json\` prints.`);
