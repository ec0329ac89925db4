import type { TrainOptions, TrainResult } from '@beliefspace/workflows/space';
import type { Command } from 'commander';
import { printResult } from '../output.js';
import { withProgress } from '../progress.js';
import { addTrainingOptions } from '../training-options.js';

function describe({ people, statements, votes, settings }: TrainResult, out: string): string {
  return [
    `Saved a belief space in ${out}: ${people} people, ${statements} statements, ${votes} votes.`,
    ...Object.entries(settings).map(([name, value]) => `  ${name}: ${value}`),
  ].join('\n');
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('fine-tune an encoder on votes, and save the belief space')
    .requiredOption('--out <folder>', 'where to save it; repeat the command to resume an interrupted run')
    .option('--vectors <file>', 'ready-made belief vectors to use in place of an encoder');
  addTrainingOptions(command).action(async (votes: string, options: TrainOptions & { json?: boolean }) => {
    const { train } = await import('@beliefspace/workflows/space');
    const result = await withProgress((job) => train(votes, { ...options, ...job }));
    printResult(result, options.json, () => describe(result, options.out));
  });
}
