import { checkSameLength, checkShare } from './check.js';

/** Wilson's 95% interval for a share observed in `count` independent cases. */
export function wilsonInterval(share: number, count: number): [low: number, high: number] {
  checkShare(share, 'A share');
  const pull = 1.959963984540054 ** 2 / count;
  const half = Math.sqrt(pull * share * (1 - share) + (pull * pull) / 4);
  return [Math.max(0, (share + pull / 2 - half) / (1 + pull)), Math.min(1, (share + pull / 2 + half) / (1 + pull))];
}

export interface ClusteredShare {
  count: number;
  clusters: number;
  share: number;
  /** The variance of the share, allowing cases in one cluster to be alike. Never less than for independent cases. */
  variance: number;
}

/** The share of outcomes that are 1, where cases come in clusters, such as the votes of one person. */
export function clusteredShare(outcomes: ArrayLike<number>, cluster: ArrayLike<number>): ClusteredShare {
  checkSameLength(outcomes, cluster);
  const count = outcomes.length;
  let hits = 0;
  for (let i = 0; i < count; i++) hits += outcomes[i];
  const share = hits / count;
  const residuals = new Map<number, number>();
  for (let i = 0; i < count; i++) residuals.set(cluster[i], (residuals.get(cluster[i]) ?? 0) + outcomes[i] - share);
  let squares = 0;
  for (const residual of residuals.values()) squares += residual * residual;
  const clusters = residuals.size;
  const sandwich = ((squares / count ** 2) * clusters) / Math.max(clusters - 1, 1);
  return { count, clusters, share, variance: Math.max(sandwich, (share * (1 - share)) / count) };
}
