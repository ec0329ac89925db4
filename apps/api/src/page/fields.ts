import type { MessageParts } from '@beliefspace/core';
import { checkOptions, type OptionSchema, trainOptions } from '@beliefspace/workflows/options';
import { h } from './dom.js';

const known: OptionSchema = { ...trainOptions, ...checkOptions };

/** A message as the page words it. */
export const asLabels = (parts: MessageParts): string =>
  parts
    .map((part) =>
      typeof part === 'string'
        ? part
        : `“${known[part.option]?.label ?? part.option}”${part.value === undefined ? '' : `: ${part.value}`}`,
    )
    .join('');

export function fieldsOf(schema: OptionSchema): HTMLElement[] {
  return Object.entries(schema).flatMap(([name, spec]) => {
    if (spec.local || spec.type === 'study') return [];
    const input =
      spec.type === 'choice'
        ? h(
            'select',
            { name },
            new Option(String(spec.default), ''),
            ...spec.choices
              .filter((choice) => !spec.localChoices?.includes(choice))
              .map((choice) => new Option(choice)),
          )
        : h('input', { name, placeholder: String(spec.default ?? '') });
    if (spec.type === 'list') input.dataset.list = '';
    return h('label', {}, spec.label, input);
  });
}
