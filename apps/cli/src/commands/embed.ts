import type { Command } from 'commander';
import { deviceOption, jsonOption, seedOption, threadsOption } from '../options.js';
import { jsonArray, printPieces } from '../output.js';
import { withProgress } from '../progress.js';
import { addFileOptions } from '../votes-options.js';

function* lines(rows: Iterable<number[]>): Generator<string> {
  for (const row of rows) yield `${row.join(',')}\n`;
}

export function addEmbed(program: Command): void {
  addFileOptions(program.command('embed'))
    .description('one vector per line of text')
    .argument('<model>', "a Hugging Face id, a model's folder, or a folder that train wrote")
    .argument('<texts>', 'a text file')
    .addOption(deviceOption())
    .addOption(threadsOption())
    .addOption(seedOption().hideHelp())
    .addOption(jsonOption())
    .action(async (model: string, texts: string, options: { json?: boolean }) => {
      const { embed, vectorNumbers } = await import('@beliefspace/workflows/space');
      const vectors = await withProgress((job) => embed(model, texts, { ...options, ...job }));
      function* rows(): Generator<number[]> {
        for (let row = 0; row < vectors.count; row++) yield vectorNumbers(vectors, row);
      }
      await printPieces(options.json ? jsonArray(rows()) : lines(rows()));
    });
}
