import { mean, pearson, quantileSorted } from '@beliefspace/stats';
import type { Stability } from '../result/inference.js';
import type { Centrality } from '../result/model.js';

/** The shares of people dropped. Resample number i tries the one at i modulo their number. */
export const DROPPED = [0.1, 0.25, 0.4, 0.5, 0.6, 0.75];

const MEASURES = ['strength', 'expectedInfluence', 'closeness', 'betweenness'] as const;

/** Each measure's correlation between a subsample and the whole. A failed fit, or a constant measure, counts as 0. */
export function compareCentrality(part: Centrality | null, whole: Centrality): number[] {
  return MEASURES.map((measure) => (part ? pearson(part[measure], whole[measure]) || 0 : 0));
}

/** The correlation-stability coefficient of Epskamp, Borsboom and Fried. */
export function summariseStability(draws: readonly { level: number; correlations: number[] }[]): Stability[] {
  return MEASURES.map((measure, k) => {
    const levels = DROPPED.flatMap((dropped, at) => {
      const sorted = Float64Array.from(
        draws.filter(({ level }) => level === at),
        ({ correlations }) => correlations[k],
      ).sort();
      return sorted.length > 0 ? [{ dropped, mean: mean(sorted), lower: quantileSorted(sorted, 0.05) }] : [];
    });
    const unstable = levels.findIndex(({ lower }) => lower < 0.7);
    return { measure, coefficient: levels[(unstable < 0 ? levels.length : unstable) - 1]?.dropped ?? 0, levels };
  });
}
