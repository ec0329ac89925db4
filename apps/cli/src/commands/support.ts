import { supportOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';
import { describeSupport } from '../describe-support.js';

export const support = defineCommand({
  options: supportOptions,
  description: 'the support to expect for draft statements, in each group, with the evidence',
  arguments: { '<space>': 'a folder that train wrote', '<statement...>': 'the text of each draft' },
  run: async (options, space: string, drafts: string[]) =>
    (await import('@beliefspace/workflows/space')).support(space, drafts, options),
  text: describeSupport,
});
