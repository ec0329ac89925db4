import { groupsOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

export const groups = defineCommand({
  options: groupsOptions,
  description: "find opinion groups from the votes alone, and print each person's as CSV",
  arguments: { '<votes>': 'a file of votes, a Polis export or a belief space' },
  run: async (options, path: string) => (await import('@beliefspace/workflows/groups')).groups(path, options),
  text: async (result) => [(await import('@beliefspace/workflows/groups')).groupsToCsv(result)],
});
