import { predictOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

export const predict = defineCommand({
  options: predictOptions,
  description: "predict people's stances on statements, as CSV",
  arguments: { '<space>': 'a folder that train wrote', '<pairs>': 'a table of person,statement' },
  run: async (options, space: string, pairs: string) =>
    (await import('@beliefspace/workflows/space')).predict(space, pairs, options),
  text: async (predictions) => (await import('@beliefspace/workflows/space')).predictionsToCsv(predictions),
});
