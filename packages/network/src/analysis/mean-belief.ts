import type { Item } from '@beliefspace/core';
import { correlationMatrix, type Moments, sum } from '@beliefspace/stats';

/** Each item's weight in the mean belief, which is that of the moral items, or else of all. `reversed` ones count against it. */
export function meanWeights(items: readonly Item[], reversed: readonly number[] = []): Float64Array {
  const moral = items.filter(({ kind }) => kind === 'moral').length;
  return Float64Array.from(items, ({ kind }, item) =>
    moral > 0 && kind !== 'moral' ? 0 : (reversed.includes(item) ? -1 : 1) / (moral || items.length),
  );
}

/** An item runs against the rest if its correlation with their sum is below this, and three standard errors below zero. */
const AGAINST = -0.1;

/** The items that run against the others of their kind. The worst is turned round, until none is left. */
export function findContraryItems(items: readonly Item[], { covariance, count }: Moments): number[] {
  const size = items.length;
  const correlations = correlationMatrix(covariance, size);
  return [...new Set(items.map(({ kind }) => kind))]
    .flatMap((kind) => {
      const members = items.flatMap((own, item) => (own.kind === kind ? [item] : []));
      const signs = members.map(() => 1);
      for (;;) {
        const totals = members.map(
          (i, a) => signs[a] * sum(members.map((j, b) => signs[b] * correlations[i * size + j])),
        );
        const withRest = totals.map((total) => (total - 1) / Math.sqrt(sum(totals) - 2 * total + 1) || 0);
        const worst = Math.min(...withRest);
        if (worst >= Math.min(AGAINST, -3 / Math.sqrt(count))) break;
        signs[withRest.lastIndexOf(worst)] *= -1;
      }
      const usual = sum(signs) < 0 ? -1 : 1;
      return members.filter((_, a) => signs[a] !== usual);
    })
    .sort((a, b) => a - b);
}
