import type { CheckOptions } from '@beliefspace/workflows/check';
import { type Command, Option } from 'commander';
import { jsonOption } from '../options.js';
import { printResult } from '../output.js';
import { withProgress } from '../progress.js';
import { addVotesOptions } from '../votes-options.js';

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('say what a file of votes or a panel holds, and what is left out')
    .argument('<file>', 'a Polis export folder, debates.json, a table of votes, or a panel')
    .addOption(
      new Option('--as <kind>', 'what the file holds (default: told from the file)').choices(['votes', 'panel']),
    )
    .option('--study <file>', "a panel's study file")
    .option('--title-labels <file>', 'your own labels of titles, to compare the title filter with')
    .addOption(jsonOption());
  addVotesOptions(command).action(async (file: string, options: CheckOptions & { json?: boolean }) => {
    const { check } = await import('@beliefspace/workflows/check');
    const { describeCheck } = await import('../describe-check.js');
    const result = await withProgress((job) => check(file, { ...options, ...job }));
    printResult(result, options.json, describeCheck);
  });
}
