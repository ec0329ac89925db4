import type { Bounds, OptionSchema, OptionSpec, RemoteOptions } from '@beliefspace/workflows/options';
import { z } from '@hono/zod-openapi';
import { id, name } from './common.js';

const MOST_ENTRIES = 1000;

const isShallow = (value: unknown, levels: number): boolean =>
  typeof value !== 'object' || (levels > 0 && Object.values(value ?? {}).every((part) => isShallow(part, levels - 1)));

function within(number: z.ZodNumber, { min, max, above, below }: Bounds): z.ZodNumber {
  const bounds = Object.entries({ gte: min, lte: max, gt: above, lt: below });
  return number.check(...bounds.flatMap(([check, bound]) => (bound === undefined ? [] : z[check as 'gt'](bound))));
}

function typeOf(spec: OptionSpec): z.ZodType {
  switch (spec.type) {
    case 'text':
    case 'encoder':
      return name;
    case 'file':
    case 'space':
    case 'network':
      return id;
    case 'boolean':
      return z.boolean();
    case 'integer':
    case 'number':
      return within(spec.type === 'integer' ? z.int() : z.number(), spec);
    case 'choice':
      return z.enum(spec.choices.filter((choice) => !spec.localChoices?.includes(choice)));
    case 'list':
      return z.array(name).max(MOST_ENTRIES);
    case 'nudges':
      return z.array(z.strictObject({ item: name, amount: within(z.number(), spec).optional() })).max(MOST_ENTRIES);
    case 'study':
      // Only ever an object: a workflow would take a string for a path. The workflow checks its fields.
      return z.looseObject({}).refine((value) => isShallow(value, 8), 'It is nested too deeply for a study');
  }
}

const GIVEN_AS: Partial<Record<OptionSpec['type'], string>> = {
  file: 'The id of a data set',
  space: 'The id of a space',
  network: 'The id of a network',
  encoder: 'A name that GET /models lists',
};

/** The body that gives a workflow's options. Those that name a host, a variable or a path of the server are left out. */
export function bodyOf<Schema extends OptionSchema>(schema: Schema): z.ZodObject & z.ZodType<RemoteOptions<Schema>> {
  const fields = Object.entries(schema).flatMap(([key, spec]) => {
    const usual = spec.default === undefined ? '' : ` Default: ${spec.default}.`;
    const field = typeOf(spec).describe(`${GIVEN_AS[spec.type] ?? spec.label}: ${spec.help}.${usual}`);
    return spec.local ? [] : [[spec.field ?? key, spec.required ? field : field.optional()]];
  });
  return z.strictObject(Object.fromEntries(fields)) as never;
}
