import { InputError, option } from '@beliefspace/core';
import { type Bounds, boundsText, type OptionSchema, type OptionSpec } from './options/schema.js';

const isText = (value: unknown): boolean => typeof value === 'string';

function isWithin(value: unknown, bounds: Bounds): boolean {
  const { min = -Infinity, max = Infinity, above = -Infinity, below = Infinity } = bounds;
  return typeof value === 'number' && value >= min && value <= max && value > above && value < below;
}

function judge(value: unknown, spec: OptionSpec): [fits: boolean, expected: string] {
  switch (spec.type) {
    case 'integer':
      return [Number.isInteger(value) && isWithin(value, spec), `a whole number ${boundsText(spec)}`];
    case 'number':
      return [isWithin(value, spec), `a number ${boundsText(spec)}`];
    case 'boolean':
      return [typeof value === 'boolean', 'true or false'];
    case 'choice':
      return [spec.choices.includes(value as string), `one of ${spec.choices.join(', ')}`];
    case 'list':
      return [Array.isArray(value) && value.every(isText), 'a list of texts'];
    case 'nudges':
      return [
        Array.isArray(value) && value.every((nudge) => isText(nudge?.item) && isWithin(nudge.amount ?? 0, spec)),
        `items, with amounts ${boundsText(spec)}`,
      ];
    case 'study':
      return [isText(value) || Object(value) === value, 'a study, or the path of its file'];
    default:
      return [isText(value), 'a text'];
  }
}

/** Throws an `InputError` for the first option that is missing, or of the wrong type or size. */
export function validate(schema: OptionSchema, options: object = {}): void {
  for (const [key, spec] of Object.entries(schema)) {
    const value = (options as Record<string, unknown>)[key];
    if (value === undefined && !spec.required) continue;
    const [fits, expected] = judge(value, spec);
    if (!fits) throw new InputError(option(key), value === undefined ? ' is needed.' : ` takes ${expected.trim()}.`);
  }
}
