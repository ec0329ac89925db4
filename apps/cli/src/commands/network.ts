import type { NetworkOptions, NetworkResult } from '@beliefspace/workflows/network';
import { type Command, Option } from 'commander';
import { integer, jsonOption, number, overwriteOption, seedOption } from '../options.js';
import { printResult, textTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addVotesOptions } from '../votes-options.js';

function describe(
  { sample, items, waves, specifications, best, findings, omitted }: NetworkResult,
  out?: string,
): string {
  const models = specifications.map(({ constraints, sparse, df, bic, temperatures }, at) => [
    `${at === best ? '*' : ' '} ${constraints}, ${sparse ? 'sparse' : 'dense'}`,
    String(df),
    bic.toFixed(1),
    temperatures.map((temperature) => temperature.toFixed(3)).join(' '),
  ]);
  return [
    `${sample.people} of ${sample.read} people (${sample.complete} with every answer), ${items.length} items, ${waves.length} ${waves.length > 1 ? 'waves' : 'wave'}.`,
    `The paper's estimates (* has the least BIC):\n${textTable([['  Equal across waves', 'df', 'BIC', 'Temperature by wave'], ...models])}`,
    ['Findings:', ...findings.map(({ text, caveat }) => `- ${text}${caveat ? `\n  ${caveat}` : ''}`)].join('\n'),
    ...(omitted.length > 0
      ? [['Left out:', ...omitted.map(({ analysis, reason }) => `- ${analysis}. ${reason}`)].join('\n')]
      : []),
    ...(out ? [`The report, tables, JSON and GraphML are in ${out}.`] : []),
  ].join('\n\n');
}

export function addNetwork(program: Command): void {
  const command = program
    .command('network')
    .description('estimate a cognitive network: couplings, temperature, energy, and whether energy predicts change')
    .argument('<panel>', 'a panel or a one-wave survey as a table, or votes')
    .option('--study <file>', "JSON that gives the items' ranges, the arms and more (default: guessed)")
    .option('--alpha <level>', 'for pruning and step-up (default: 0.01)', number)
    .addOption(
      new Option('--missing <way>', 'listwise drops whoever missed an answer (default: fiml)').choices([
        'fiml',
        'listwise',
      ]),
    )
    .option('--resamples <n>', '0 skips resampling (default: 1000)', integer(0))
    .option('--glasso', 'for one wave, use EBICglasso in place of the pruned model')
    .option('--compare <column>', "test whether two groups' networks differ")
    .option('--groups <a,b>', 'the two groups to compare, where the column has more', (text) => text.split(','))
    .option('--statements <n>', 'for votes, the most statements in the network (default: 50)', integer(2))
    .option('--space <dir>', 'for votes, a belief space from train to compare the network with')
    .option('--out <dir>', 'write the report, tidy tables, the JSON result and GraphML')
    .option('--title <text>', "the report's heading")
    .option('--threads <n>', 'for resampling (default: one per core, up to 8)', integer(1))
    .addOption(seedOption())
    .addOption(overwriteOption())
    .addOption(jsonOption());
  addVotesOptions(command).action(async (path: string, options: NetworkOptions & { json?: boolean }) => {
    const { network } = await import('@beliefspace/workflows/network');
    const result = await withProgress((job) => network(path, { ...options, ...job }));
    printResult(result, options.json, () => describe(result, options.out));
  });
}
