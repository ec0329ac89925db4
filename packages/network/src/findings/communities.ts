import type { Finding, NetworkResult } from '../result/analysis.js';
import { itemText, LEVEL, listed } from './words.js';

/** An item belongs to its community if it stays there in this share of the resamples (Christensen and Golino, 2021). */
const STABLE = 0.7;

const MOST_NAMED = 4;
const LONGEST_LIST = 160;

/** Only where two communities hold together: by a clear coupling, and by keeping most of their items in resamples. */
export function communityFinding(result: NetworkResult): Finding[] {
  const { communities, network, resampling, items } = result;
  if (!resampling) return [];
  const stays = (item: number): boolean => resampling.communities[item] >= STABLE;
  const held = [...new Set(communities)].flatMap((label) => {
    const members = communities.flatMap((own, item) => (own === label ? [item] : []));
    const stable = members.filter(stays);
    const linked = network.edges.some(
      ({ from, to, unpruned }) => unpruned.adjustedP <= LEVEL && stable.includes(from) && stable.includes(to),
    );
    return linked && 2 * stable.length > members.length ? [stable] : [];
  });
  if (held.length < 2) return [];
  const { strength } = network.centrality;
  const cores = held.map((members) => {
    const core = members.reduce((a, b) => (strength[b] > strength[a] ? b : a));
    return `${members.length} around ${itemText(result, core)}`;
  });
  const members = held.map((own) => listed(own.map((item) => itemText(result, item)))).join('; ');
  const which =
    members.length <= LONGEST_LIST ? `: ${members}` : held.length > 2 * MOST_NAMED ? '' : `: ${listed(cores)}`;
  const others = Array.from(items.keys()).filter((item) => !held.flat().includes(item));
  const names =
    others.length > MOST_NAMED ? `The other ${others.length}` : listed(others.map((item) => itemText(result, item)));
  const rest = others.length > 0 ? ` ${names} ${others.length > 1 ? 'have' : 'has'} no stable place.` : '';
  const text =
    `${others.length > 0 ? `Of the ${items.length} beliefs, ${items.length - others.length}` : 'The beliefs'} form ${held.length} communities, ` +
    `which keep them in ${100 * STABLE}% of resamples or more${which}.${rest}`;
  return [{ topic: 'communities', verdict: 'found', text }];
}
