import { checkOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

export const check = defineCommand({
  options: checkOptions,
  description: 'say what a file of votes or a panel holds, and what is left out',
  arguments: { '<file>': 'a Polis export folder, debates.json, a table of votes, or a panel' },
  run: async (options, file: string) => (await import('@beliefspace/workflows/check')).check(file, options),
  text: async (result) => (await import('../describe-check.js')).describeCheck(result),
});
