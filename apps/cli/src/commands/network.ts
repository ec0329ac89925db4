import type { NetworkResult } from '@beliefspace/workflows/network';
import { networkOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';
import { textTable } from '../output.js';

function describe(
  { sample, items, waves, specifications, best, findings, omitted, ising }: NetworkResult,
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
    ['Findings:', ...findings.map(({ text, caveat }) => `- ${text}${caveat ? `\n  ${caveat}` : ''}`)].join('\n'),
    ...(ising && waves.length === 1
      ? []
      : [
          `The paper's estimates (* has the least BIC):\n${textTable([['  Equal across waves', 'df', 'BIC', 'Temperature by wave'], ...models])}`,
        ]),
    ...(omitted.length > 0
      ? [['Left out:', ...omitted.map(({ analysis, reason }) => `- ${analysis}. ${reason}`)].join('\n')]
      : []),
    ...(out ? [`The report, tables, JSON and GraphML are in ${out}.`] : []),
  ].join('\n\n');
}

export const network = defineCommand({
  options: networkOptions,
  description: 'estimate a cognitive network: couplings, temperature, energy, and whether energy predicts change',
  arguments: { '<panel>': 'a panel or a one-wave survey as a table, or votes' },
  run: async (options, panel: string) => (await import('@beliefspace/workflows/network')).network(panel, options),
  text: (result, { out }) => describe(result, out),
});
