import { InputError } from '@beliefspace/core';
import { z } from 'zod';
import { streamText } from '../files/text.js';
import type { Study } from './study.js';

const name = z.string().min(1);
const code = z.union([z.string(), z.number()]);
const labels = z.union([z.array(name).min(2), z.record(z.string(), z.number())]).optional();
const missing = z.array(code).optional();
const scale = {
  range: z
    .tuple([z.number(), z.number()])
    .refine(([low, high]) => low < high, 'Give the low end first, then a higher one'),
  reversed: z.boolean().optional(),
  labels,
  missing,
};
const kind = name.transform((word) => (/^(moral|social)$/i.test(word) ? word.toLowerCase() : word));
const item = z.strictObject({ ...scale, kind: kind.optional(), importance: code.optional() });

const schema = z.strictObject({
  person: name.optional(),
  wave: name.optional(),
  arm: name.optional(),
  weight: name.optional(),
  model: z.enum(['gaussian', 'ising']).optional(),
  correlation: z.enum(['pearson', 'spearman', 'polychoric']).optional(),
  waves: z.array(code).min(1).optional(),
  intervention: z.strictObject({ before: code, after: code, control: code.optional() }).optional(),
  items: z.record(z.string(), z.unknown()),
  labels,
  missing,
  target: z.union([name, z.strictObject({ name, ...scale })]).optional(),
  covariates: z.array(name).optional(),
  feltDissonance: name.max(2000).optional(),
  ranges: z.record(z.string(), scale.range).optional(),
  compare: z.strictObject({ column: name, groups: z.array(code).min(2).optional() }).optional(),
});

async function readJson(path: string): Promise<unknown> {
  let text = '';
  for await (const piece of streamText(path)) {
    text += piece;
    if (text.length > 1e6)
      throw new InputError(`${path} is too large for a study file. Check that it is the right file.`);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `${path} is not valid JSON (${(error as Error).message}). Mend it, or draft it anew with "check".`,
    );
  }
}

/** Checks a study, given as an object or as the path of its file. An unknown field is refused, since it may be a typo. */
export async function readStudy(source: string | Study): Promise<Study> {
  const value = typeof source === 'string' ? await readJson(source) : source;
  const check = (type: z.ZodType, part: unknown, within: string[]): void => {
    const issue = type.safeParse(part).error?.issues[0];
    if (!issue) return;
    const place = [...within, ...issue.path].join('.') || 'the top level';
    throw new InputError(
      `${typeof source === 'string' ? source : 'The study'}, at ${place}: ${issue.message}. Mend that field.`,
    );
  };
  check(schema, value, []);
  // zod's records pass over the key __proto__, which is a fine name for an item.
  for (const [key, entry] of Object.entries((value as Study).items)) check(item, entry, ['items', key]);
  return value as Study;
}
