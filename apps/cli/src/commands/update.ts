import { updateOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

export const update = defineCommand({
  options: updateOptions,
  description: 'add votes, people and statements to a space, without fine-tuning',
  arguments: { '<space>': 'a folder that train wrote', '<votes>': 'the later votes, or a whole later export' },
  run: async (options, space: string, votes: string) =>
    (await import('@beliefspace/workflows/space')).update(space, votes, options),
  text: ({ people, statements, votes, changes }, { out }) =>
    `Saved a belief space in ${out}: ${people} people (${changes.people} new), ${statements} statements ` +
    `(${changes.statements} new), ${votes} votes (${changes.added} new, ${changes.changed} changed, ${changes.withdrawn} withdrawn).`,
});
