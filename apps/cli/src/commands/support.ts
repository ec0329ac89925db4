import { supportOptions } from '@beliefspace/workflows/options';
import type { GroupSupport } from '@beliefspace/workflows/space';
import { defineCommand } from '../command.js';
import { textTable } from '../output.js';

const percent = (share: number): string => share.toLocaleString('en', { style: 'percent' });

function describe(rows: GroupSupport[]): string {
  return textTable([
    ['Group', 'People', 'Expected to agree', '90% interval'],
    ...rows.map(({ attribute, group, people, expected, interval }) => [
      group === null ? 'Everyone' : `${attribute}: ${group}`,
      String(people),
      percent(expected),
      interval?.map(percent).join(' to ') ?? '',
    ]),
  ]);
}

export const support = defineCommand({
  options: supportOptions,
  description: 'the support to expect for a draft statement, in each group',
  arguments: { '<space>': 'a folder that train wrote', '<statement>': 'the text of the draft' },
  run: async (options, space: string, statement: string) =>
    (await import('@beliefspace/workflows/space')).support(space, statement, options),
  text: describe,
});
