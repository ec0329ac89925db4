import type { MapOptions, MapResult } from '@beliefspace/workflows/map';
import type { Command } from 'commander';
import { jsonOption, overwriteOption, seedOption } from '../options.js';
import { printResult } from '../output.js';
import { withProgress } from '../progress.js';
import { addVotesOptions } from '../votes-options.js';

const describe = ({ page, files, statements, people }: MapResult): string =>
  `Mapped ${2 * statements} beliefs and ${people} people.\nReport: ${page}\nFigures and tables: ${files}`;

export function addMap(program: Command): void {
  const command = program
    .command('map')
    .description('write the report of a belief space: an interactive map, polarization, groups and keywords')
    .argument('<dir>', 'a belief space from train')
    .requiredOption('--out <report.html>', 'the page; figures and tables go to report-files beside it')
    .option('--groups <file>', "people's groups: person,attribute,group, or one column per attribute")
    .option('--stances <file>', 'a survey of the same people, read as votes are, whose statements are the issues')
    .option('--keywords <words>', 'such as "god,gay|gay marriage,tax*" (default: frequent words)', (text) =>
      text
        .split(',')
        .map((keyword) => keyword.trim())
        .filter(Boolean),
    )
    .option('--no-umap', 'skip the UMAP layout')
    .option('--person-ids', "put people's ids in the report")
    .option('--title <text>', "the report's heading")
    .addOption(seedOption())
    .addOption(overwriteOption())
    .addOption(jsonOption());
  addVotesOptions(command).action(async (dir: string, options: MapOptions & { json?: boolean }) => {
    const { map } = await import('@beliefspace/workflows/map');
    printResult(await withProgress((job) => map(dir, { ...options, ...job })), options.json, describe);
  });
}
