import type { PredictOptions } from '@beliefspace/workflows/space';
import type { Command } from 'commander';
import { jsonOption, seedOption, threadsOption } from '../options.js';
import { jsonArray, printPieces } from '../output.js';
import { withProgress } from '../progress.js';
import { addVotesOptions } from '../votes-options.js';

export function addPredict(program: Command): void {
  addVotesOptions(program.command('predict'))
    .description("predict people's stances on statements, as CSV")
    .argument('<space>', 'a folder that train wrote')
    .argument('<pairs>', 'a table of person,statement')
    .option('--history <votes>', 'votes that place people who are not in the space')
    .option('--vectors <file>', 'ready-made belief vectors of the new statements')
    .addOption(threadsOption())
    .addOption(seedOption().hideHelp())
    .addOption(jsonOption())
    .action(async (space: string, pairs: string, options: PredictOptions & { json?: boolean }) => {
      const { predict, predictionsToCsv } = await import('@beliefspace/workflows/space');
      const predictions = await withProgress((job) => predict(space, pairs, { ...options, ...job }));
      await printPieces(options.json ? jsonArray(predictions) : predictionsToCsv(predictions));
    });
}
