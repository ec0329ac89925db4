import type { SimulateOptions, SimulationResult } from '@beliefspace/workflows/network';
import type { Command } from 'commander';
import { integer, jsonOption, number, overwriteOption, seedOption } from '../options.js';
import { printResult, textTable } from '../output.js';
import { withProgress } from '../progress.js';

type Nudges = NonNullable<SimulateOptions['nudges']>;

function addNudge(text: string, earlier: Nudges = []): Nudges {
  const [, item = text, amount] = /^(.+)=([^=]*\d)$/s.exec(text) ?? [];
  return [...earlier, { item, amount: amount === undefined ? undefined : number(amount) }];
}

function describe({ settings, ranking, scenario }: SimulationResult): string {
  const table = (effects: SimulationResult['ranking']): string =>
    textTable([
      ['Nudged and held', 'Others move by', 'Energy changes by'],
      ...effects.map(({ nudges, movement, energyChange }) => [
        nudges.map(({ item, amount }) => `${item} ${amount > 0 ? '+' : ''}${amount}`).join(', '),
        movement.toFixed(3),
        energyChange.toFixed(3),
      ]),
    ]);
  const heading = `What the model implies after ${settings.sweeps} sweeps at temperature ${settings.temperature.toPrecision(3)}. It is no forecast for a real message.`;
  return [heading, ...(scenario ? [table([scenario])] : []), table(ranking)].join('\n\n');
}

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('run belief dynamics on a fitted network, and rank the beliefs by what a nudge does')
    .argument('<network>', 'a folder from network --out, or a file with the output of network --json')
    .option('--nudge <item[=amount]>', 'a belief to nudge and hold; repeat it to nudge several together', addNudge)
    .option('--amount <size>', 'of a nudge, on the scale from -1 to 1 (default: 0.5)', number)
    .option('--temperature <t>', "above 0 (default: the last wave's)", number)
    .option('--sweeps <n>', 'how often each belief may change, on average (default: 5)', integer(1))
    .option('--runs <n>', "per nudge, each from one person's answers (default: 2000)", integer(2))
    .option('--out <dir>', 'write the report, its figure and the JSON result')
    .option('--title <text>', "the report's heading")
    .addOption(seedOption())
    .addOption(overwriteOption())
    .addOption(jsonOption())
    .action(async (path: string, options: SimulateOptions & { nudge?: Nudges; json?: boolean }) => {
      const { simulate } = await import('@beliefspace/workflows/network');
      printResult(
        await withProgress((job) => simulate(path, { ...options, nudges: options.nudge, ...job })),
        options.json,
        describe,
      );
    });
}
