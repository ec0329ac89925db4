import type { MessageParts } from '@beliefspace/core';
import { checkOptions, type OptionSchema } from '@beliefspace/workflows/options';

/** A message with the labels of the fields that it names. */
export function asLabels(parts: MessageParts, schema: OptionSchema = {}): string {
  const specs = Object.entries({ ...checkOptions, ...schema } as OptionSchema);
  const labels = new Map(specs.map(([key, { field = key, label }]) => [field, label]));
  return parts
    .map((part) => {
      // The page edits the study in place.
      if (typeof part === 'string')
        return part.replace(/\b(the|a) study file\b/g, 'the study').replace(/^There is no study file\. /, '');
      const [field] = part.option.split('.');
      const label = `“${labels.get(field) ?? field}”`;
      return part.value === undefined ? label : `“${part.value}” under ${label}`;
    })
    .join('');
}

export const percent = (share: number): string => share.toLocaleString('en', { style: 'percent' });

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;

export const timeOf = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const tally = ({ agree, disagree, pass }: Record<'agree' | 'disagree' | 'pass', number>): string =>
  `${agree} agree, ${disagree} disagree${pass > 0 ? `, ${pass} pass` : ''}`;
