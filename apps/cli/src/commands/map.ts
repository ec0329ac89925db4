import type { MapResult } from '@beliefspace/workflows/map';
import { mapOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';

const describe = ({ page, files, statements, people }: MapResult): string =>
  `Mapped ${2 * statements} beliefs and ${people} people.\nReport: ${page}\nFigures and tables: ${files}`;

export const map = defineCommand({
  options: mapOptions,
  description: 'write the report of votes or of a belief space: a map, groups, and what divides and bridges them',
  arguments: { '<source>': 'a file of votes, a Polis export, or a belief space from train' },
  async run(options, source: string) {
    const keywords = options.keywords?.map((keyword) => keyword.trim()).filter(Boolean);
    return (await import('@beliefspace/workflows/map')).map(source, { ...options, keywords });
  },
  text: describe,
});
