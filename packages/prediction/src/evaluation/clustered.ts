import { mean, sum, type TTest, tTest } from '@beliefspace/stats';

/**
 * Tests the mean of one value per vote. Votes on one statement are alike, and so are those of one person, so the error
 * is the largest of those clustered in each of the ways given. Null where a way has a single cluster.
 */
export function testMean(values: Float64Array, clusterings: readonly ArrayLike<number>[]): TTest | null {
  const average = mean(values);
  const errors = clusterings.map((clusters) => {
    const totals = new Map<number, number>();
    for (const [row, value] of values.entries()) {
      totals.set(clusters[row], (totals.get(clusters[row]) ?? 0) + value - average);
    }
    const df = totals.size - 1;
    const squares = sum(Array.from(totals.values(), (total) => total * total));
    return { df, error: Math.sqrt((squares * totals.size) / df) / values.length };
  });
  if (!errors.every(({ error }) => error > 0 && error < Infinity)) return null;
  return tTest(average, Math.max(...errors.map(({ error }) => error)), Math.min(...errors.map(({ df }) => df)));
}
