import type { GroupSupport, SupportOptions } from '@beliefspace/workflows/space';
import type { Command } from 'commander';
import { jsonOption, seedOption, threadsOption } from '../options.js';
import { printResult, textTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addFileOptions } from '../votes-options.js';

const percent = (share: number): string => share.toLocaleString('en', { style: 'percent' });

function describe(rows: GroupSupport[]): string {
  return textTable([
    ['Group', 'People', 'Expected to agree', '90% interval'],
    ...rows.map(({ attribute, group, people, expected, interval }) => [
      group === null ? 'Everyone' : `${attribute}: ${group}`,
      String(people),
      percent(expected),
      interval?.map(percent).join(' to ') ?? '',
    ]),
  ]);
}

export function addSupport(program: Command): void {
  addFileOptions(program.command('support'))
    .description('the support to expect for a draft statement, in each group')
    .argument('<space>', 'a folder that train wrote')
    .argument('<statement>', 'the text of the draft')
    .option('--groups <file>', "people's groups (default: those that came with the votes)")
    .option('--vectors <file>', 'ready-made belief vectors of the draft')
    .addOption(threadsOption())
    .addOption(seedOption().hideHelp())
    .addOption(jsonOption())
    .action(async (space: string, statement: string, options: SupportOptions & { json?: boolean }) => {
      const { support } = await import('@beliefspace/workflows/space');
      printResult(
        await withProgress((job) => support(space, statement, { ...options, ...job })),
        options.json,
        describe,
      );
    });
}
