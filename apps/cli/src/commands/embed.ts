import { once } from 'node:events';
import type { Command } from 'commander';
import { deviceOption, jsonOption, seedOption, threadsOption } from '../options.js';
import { withProgress } from '../progress.js';
import { addFileOptions } from '../votes-options.js';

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
      // Line by line, since the whole may be longer than a string can be.
      for (let row = 0; row < vectors.count; row++) {
        const numbers = vectorNumbers(vectors, row).join(',');
        const line = options.json ? `${row ? '' : '['}[${numbers}]${row + 1 < vectors.count ? ',' : ']'}` : numbers;
        if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
      }
    });
}
