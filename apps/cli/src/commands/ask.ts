import { askOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

export const ask = defineCommand({
  options: askOptions,
  description: 'the votes that would teach most: who should see a statement, or what a person should see, as CSV',
  arguments: {
    '<space>': 'a folder that train wrote',
    '[candidates]': 'a table of person,statement to choose from (default: all votes not yet cast)',
  },
  run: async (options, space: string, candidates?: string) =>
    (await import('@beliefspace/workflows/space')).ask(space, candidates, options),
  text: async (questions) => [(await import('@beliefspace/workflows/space')).questionsToCsv(questions)],
});
