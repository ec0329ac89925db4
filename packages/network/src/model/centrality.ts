import type { Item } from '@beliefspace/core';
import { type Couplings, couplingMatrix } from '@beliefspace/dissonance';
import type { Centrality } from '../result/model.js';

/** Shortest paths from one item (Dijkstra), with each item's share of them added to `betweenness` (Brandes). */
function shortestPaths(lengths: Float64Array, size: number, source: number, betweenness: number[]): Float64Array {
  const distance = new Float64Array(size).fill(Infinity);
  const paths = new Float64Array(size);
  const settled = new Uint8Array(size);
  const order: number[] = [];
  distance[source] = 0;
  paths[source] = 1;
  for (let item = source; item >= 0; ) {
    settled[item] = 1;
    order.push(item);
    let next = -1;
    for (let other = 0; other < size; other++) {
      if (settled[other]) continue;
      const through = distance[item] + lengths[item * size + other];
      if (through < distance[other]) {
        distance[other] = through;
        paths[other] = paths[item];
      } else if (through === distance[other]) paths[other] += paths[item];
      if (distance[other] < (next < 0 ? Infinity : distance[next])) next = other;
    }
    item = next;
  }
  const share = new Float64Array(size);
  for (let k = order.length - 1; k > 0; k--) {
    const item = order[k];
    for (let earlier = 1; earlier < k; earlier++) {
      const via = order[earlier];
      if (distance[via] + lengths[via * size + item] === distance[item])
        share[via] += (paths[via] / paths[item]) * (1 + share[item]);
    }
    betweenness[item] += share[item];
  }
  return distance;
}

/**
 * Centralities as in qgraph: an edge's length is 1 / |coupling|, closeness is one over the summed distances, and
 * betweenness counts each pair in both directions. Where some items cannot be reached, closeness is that among the
 * others times the square of their share, where qgraph gives zero to every item.
 */
export function centrality(given: Couplings, items?: number, kinds: readonly Item['kind'][] = []): Centrality {
  const couplings = couplingMatrix(given, items);
  const size = Math.sqrt(couplings.length);
  const perItem = (term: (coupling: number, i: number, j: number) => number): number[] =>
    Array.from({ length: size }, (_, i) => {
      let total = 0;
      for (let j = 0; j < size; j++) total += term(couplings[i * size + j], i, j);
      return total;
    });
  const lengths = couplings.map((coupling) => 1 / Math.abs(coupling));
  const betweenness = new Array<number>(size).fill(0);
  const closeness = Array.from({ length: size }, (_, source) => {
    let reached = -1;
    let total = 0;
    for (const distance of shortestPaths(lengths, size, source, betweenness)) {
      if (distance === Infinity) continue;
      reached++;
      total += distance;
    }
    return reached === 0 ? 0 : (reached / (size - 1)) ** 2 / total;
  });
  const bridges = new Set(kinds.filter(Boolean)).size > 1;
  return {
    strength: perItem(Math.abs),
    expectedInfluence: perItem((coupling) => coupling),
    bridgeStrength: bridges
      ? perItem((coupling, i, j) => (kinds[i] && kinds[j] && kinds[i] !== kinds[j] ? Math.abs(coupling) : 0))
      : null,
    closeness,
    betweenness,
  };
}
