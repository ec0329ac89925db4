import { embedOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

function* lines(rows: Iterable<number[]>): Generator<string> {
  for (const row of rows) yield `${row.join(',')}\n`;
}

export const embed = defineCommand({
  options: embedOptions,
  description: 'one vector per line of text',
  arguments: {
    '<model>': "a Hugging Face id, a model's folder, or a folder that train wrote",
    '<texts>': 'a text file',
  },
  async run(options, model: string, texts: string) {
    const { embed, vectorNumbers } = await import('@beliefspace/workflows/space');
    const vectors = await embed(model, texts, options);
    return (function* rows(): Generator<number[]> {
      for (let row = 0; row < vectors.count; row++) yield vectorNumbers(vectors, row);
    })();
  },
  text: lines,
});
