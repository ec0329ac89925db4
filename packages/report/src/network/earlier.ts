import type { NetworkResult } from '@beliefspace/network';

/** Whether `upgrade` made this of a result of the first release, whose tests were others. */
export const isEarlier = ({ predictability }: NetworkResult): boolean => predictability.length === 0;

const UNKNOWN = { estimate: Number.NaN, lower: Number.NaN, upper: Number.NaN, p: Number.NaN, adjustedP: Number.NaN };

/** Gives a result of the first release the later fields, empty. Any other is returned as it is. */
export function upgrade(result: NetworkResult): NetworkResult {
  if (result.communities) return result;
  const { items, settings, network, resampling, groupComparison: compared } = result;
  const contrast = { first: 0, second: 1 };
  return {
    ...result,
    settings: { ...settings, model: 'gaussian', correlation: 'pearson' },
    communities: items.map(() => 1),
    predictability: [],
    differences: { couplings: [], strength: [], expectedInfluence: [] },
    network: {
      ...network,
      edges: network.edges.map((edge, k) => ({ ...edge, unpruned: resampling?.couplings[k] ?? UNKNOWN })),
    },
    groupComparison: compared && {
      ...compared,
      groups: compared.groups.map((group) => ({ ...group, pruned: group.couplings })),
      contrasts: [{ ...compared, ...contrast }],
      edges: compared.edges.map((edge) => ({ ...UNKNOWN, ...edge, ...contrast })),
    },
  };
}
