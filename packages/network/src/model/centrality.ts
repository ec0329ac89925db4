import type { Item } from '@beliefspace/core';
import { type Couplings, couplingMatrix } from '@beliefspace/dissonance';
import type { Centrality } from '../result/model.js';

/** Shortest paths from one item (Dijkstra), with each item's share of them added to `betweenness` (Brandes). */
function pathFinder(couplings: Float64Array, size: number, betweenness: number[]): (source: number) => Float64Array {
  const starts = new Int32Array(size + 1);
  const [ends, lengths]: number[][] = [[], []];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      if (couplings[i * size + j] === 0) continue;
      ends.push(j);
      lengths.push(1 / Math.abs(couplings[i * size + j]));
    }
    starts[i + 1] = ends.length;
  }
  const [distance, paths, share] = [0, 1, 2].map(() => new Float64Array(size));
  // The items reached so far: first those settled, nearest first.
  const order = new Int32Array(size);
  return (source) => {
    distance.fill(Infinity);
    distance[source] = 0;
    paths[source] = 1;
    order[0] = source;
    let reached = 1;
    for (let settled = 0; settled < reached; settled++) {
      let nearest = settled;
      for (let k = settled + 1, least = distance[order[settled]]; k < reached; k++) {
        if (distance[order[k]] >= least) continue;
        least = distance[order[k]];
        nearest = k;
      }
      const item = order[nearest];
      order[nearest] = order[settled];
      order[settled] = item;
      for (let edge = starts[item]; edge < starts[item + 1]; edge++) {
        const other = ends[edge];
        const through = distance[item] + lengths[edge];
        if (through < distance[other]) {
          if (distance[other] === Infinity) order[reached++] = other;
          distance[other] = through;
          paths[other] = paths[item];
        } else if (through === distance[other]) paths[other] += paths[item];
      }
    }
    for (let k = reached - 1; k > 0; k--) {
      const item = order[k];
      share[item] = 0;
      for (let edge = starts[item]; edge < starts[item + 1]; edge++) {
        const other = ends[edge];
        if (distance[item] + lengths[edge] === distance[other])
          share[item] += (paths[item] / paths[other]) * (1 + share[other]);
      }
      betweenness[item] += share[item];
    }
    return distance;
  };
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
  const betweenness = new Array<number>(size).fill(0);
  const distancesFrom = pathFinder(couplings, size, betweenness);
  const closeness = Array.from({ length: size }, (_, source) => {
    let reached = -1;
    let total = 0;
    for (const distance of distancesFrom(source)) {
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
