import { InputError, option, quote, rescale } from '@beliefspace/core';
import { beliefEnergies, couplingMatrix, networkEnergy } from '@beliefspace/dissonance';
import { sum } from '@beliefspace/stats';
import type { NetworkResult } from './result/analysis.js';
import type { Network } from './result/model.js';
import type { Ising } from './result/survey.js';

/** The parts of a result that energies of new answers and simulations need. */
export type StoredNetwork = Pick<
  NetworkResult,
  'formatVersion' | 'items' | 'scales' | 'specifications' | 'network' | 'latestAnswers'
> &
  Partial<Pick<NetworkResult, 'ising'>>;

/** What energies are computed from, for beliefs on [-1, 1]. */
export interface EnergyTerms {
  couplings: Float64Array;
  fields?: number[];
}

/** With b = 2 x - 1, an Ising model has the couplings w / 4 and the fields (2 threshold + sum of w) / 4. */
export function energyTerms({
  network,
  ising,
}: {
  network: Pick<Network, 'couplings'>;
  ising?: Ising | null;
}): EnergyTerms {
  const couplings = couplingMatrix(network.couplings);
  if (!ising) return { couplings };
  return {
    couplings: couplings.map((weight) => weight / 4),
    fields: ising.matchedThresholds.map((threshold, item) => (2 * threshold + sum(network.couplings[item])) / 4),
  };
}

const listOf = (value: unknown, test: (entry: unknown) => boolean, length?: number): boolean =>
  Array.isArray(value) && value.length === (length ?? value.length) && value.every(test);

/** Checks parsed JSON as far as `StoredNetwork` goes. `source` names it in a message. */
export function checkStoredNetwork(value: unknown, source: string): StoredNetwork {
  const { formatVersion, items, scales, specifications, network, ising, latestAnswers } = (value ??
    {}) as Partial<StoredNetwork>;
  if (Number(formatVersion) > 1) throw new InputError(`${source} was written by a later release. Update Beliefspace.`);
  const size = items?.length;
  const isRow = (row: unknown): boolean => listOf(row, Number.isFinite, size);
  const isScale = (scale: unknown): boolean => {
    const { range, levels = 0 } = (scale ?? {}) as Partial<StoredNetwork['scales'][number]>;
    return listOf(range, Number.isFinite, 2) && levels >= 2;
  };
  const sound =
    formatVersion === 1 &&
    listOf(items, (name) => typeof name === 'string') &&
    listOf(scales, isScale, size) &&
    listOf(network?.couplings, isRow, size) &&
    listOf(specifications?.[network?.specification ?? 0]?.temperatures, Number.isFinite) &&
    (network?.temperature ?? 1) > 0 &&
    (!ising || isRow(ising.matchedThresholds)) &&
    listOf(latestAnswers, (row) => row === null || isRow(row));
  if (sound) return value as StoredNetwork;
  throw new InputError(`${source} is not a whole network result. Run "network" with `, option('out'), ' to write one.');
}

export function itemPosition({ items }: Pick<StoredNetwork, 'items'>, name: string): number {
  const position = items.indexOf(name);
  if (position >= 0) return position;
  throw new InputError(`The network has no item ${quote(name)}. Its items are ${items.join(', ')}.`);
}

export interface AnswerEnergies {
  /** Each pair counted once. */
  energy: number;
  /** Equation 1's H_i, in the order of the items. They add up to twice `energy`. */
  beliefs: { item: string; energy: number }[];
}

/** The energies of one person's answers, given by item and as recorded, such as 1 to 7. Every item needs one. */
export function answerEnergies(
  stored: Pick<StoredNetwork, 'items' | 'scales' | 'network' | 'ising'>,
  answers: Readonly<Record<string, number>>,
): AnswerEnergies {
  for (const name of Object.keys(answers)) itemPosition(stored, name);
  const beliefs = stored.items.map((name, item) => {
    const answer: unknown = answers[name];
    const [low, high] = stored.scales[item].range;
    if (typeof answer === 'number' && answer >= low && answer <= high) return rescale(answer, stored.scales[item]);
    throw new InputError(
      `The answer to ${quote(name)} is missing or out of range. Give a number from ${low} to ${high}.`,
    );
  });
  const { couplings, fields } = energyTerms(stored);
  const energies = beliefEnergies(couplings, beliefs, fields);
  return {
    energy: networkEnergy(couplings, beliefs, fields),
    beliefs: stored.items.map((item, i) => ({ item, energy: energies[i] })),
  };
}
