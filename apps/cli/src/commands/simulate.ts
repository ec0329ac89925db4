import type { SimulationResult } from '@beliefspace/workflows/network';
import { simulateOptions } from '@beliefspace/workflows/options';
import { defineCommand } from '../command.js';
import { textTable } from '../output.js';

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

export const simulate = defineCommand({
  options: simulateOptions,
  description: 'run belief dynamics on a fitted network, and rank the beliefs by what a nudge does',
  arguments: { '<network>': 'a folder from network --out, or a file with the output of network --json' },
  run: async (options, network: string) => (await import('@beliefspace/workflows/network')).simulate(network, options),
  text: describe,
});
