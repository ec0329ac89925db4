import { toCsv } from '@beliefspace/data';
import { beliefEnergies } from '@beliefspace/dissonance';
import { energyTerms, type PanelAnalysis } from '@beliefspace/network';

const cellOf = (text: string): string => toCsv([text], []).slice(0, -1);

/** One row per person and wave. A large panel has millions of numbers, which need no quoting, so only text goes through `toCsv`. */
export function energyTable({ result, beliefs }: PanelAnalysis): string {
  const { items, waves, people, network, energies, beliefSums } = result;
  const { couplings, fields } = energyTerms(result);
  const labels = waves.map(cellOf);
  const rows = people.map(cellOf).flatMap((id, person) =>
    labels.flatMap((label, wave) => {
      const energy = network.energies[person][wave];
      if (energy === null) return [];
      const start = (person * waves.length + wave) * items.length;
      const numbers = [energy, beliefSums[person][wave]];
      for (const own of beliefEnergies(couplings, beliefs.subarray(start, start + items.length), fields))
        numbers.push(Math.round(own * 1e6) / 1e6);
      numbers.push(energies[person][wave]);
      return `${id},${label},${numbers.join()}\n`;
    }),
  );
  return (
    toCsv(['person', 'wave', 'energy', 'belief_sum', ...items.map((name) => `energy_${name}`), 'paper_energy'], []) +
    rows.join('')
  );
}
