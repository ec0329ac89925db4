import { trainOptions } from '@beliefspace/workflows/options';
import type { TrainResult } from '@beliefspace/workflows/space';
import { defineCommand } from '../command.js';

function describe({ people, statements, votes, settings }: TrainResult, out: string): string {
  return [
    `Saved a belief space in ${out}: ${people} people, ${statements} statements, ${votes} votes.`,
    ...Object.entries(settings).map(([name, value]) => `  ${name}: ${value}`),
  ].join('\n');
}

export const train = defineCommand({
  options: trainOptions,
  description: 'fine-tune an encoder on votes, and save the belief space',
  arguments: { '<votes>': 'a Polis export folder, a Debate.org debates.json, or a table of person,statement,vote' },
  run: async (options, votes: string) => (await import('@beliefspace/workflows/space')).train(votes, options),
  text: (result, { out }) => describe(result, out),
});
