import { type Grouping, SMALLEST_GROUP } from '@beliefspace/geometry';
import { sum, tTest, welchTest } from '@beliefspace/stats';
import { type Bin, isFilled } from './bins.js';
import { hitShare, hits, type Predictions } from './subsets.js';

/** One group's accuracy minus that of the other groups, in one bin of d*. */
export interface GroupTest {
  group: string;
  from: number;
  to: number;
  difference: number;
  /** The paper's two-sample t test, which takes every vote as independent. */
  paperP: number;
  /** With errors clustered by person. */
  p: number;
  /** `p` times the number of tests under this attribute. */
  adjustedP: number;
}

/** Tests each group against the rest in each bin. Of two groups, only the first needs a test. */
export function testGroups(predictions: Predictions, bins: readonly Bin[], { groups, groupOf }: Grouping): GroupTest[] {
  const groupAt = (row: number): number => groupOf[predictions.person[row]];
  const tests = groups.slice(0, groups.length === 2 ? 1 : undefined).flatMap((group, index) =>
    bins.flatMap(({ from, to, rows }) => {
      const inside = rows.filter((row) => groupAt(row) === index);
      const outside = rows.filter((row) => groupAt(row) >= 0 && groupAt(row) !== index);
      if (!isFilled({ rows: inside }) || !isFilled({ rows: outside })) return [];
      const [a, b] = [hitShare(predictions, inside), hitShare(predictions, outside)];
      const people = Math.min(a.clusters, b.clusters);
      // A small group that is always right has no variance of its own, so the pooled share sets a floor.
      const pooled = (a.share * a.count + b.share * b.count) / (a.count + b.count);
      const variance = sum([a, b].map((side) => Math.max(side.variance, (pooled * (1 - pooled)) / side.count)));
      if (people < SMALLEST_GROUP || variance === 0) return [];
      const { estimate, p } = tTest(a.share - b.share, Math.sqrt(variance), people - 1);
      const paperP = welchTest(hits(predictions, inside), hits(predictions, outside)).p;
      return { group, from, to, difference: estimate, paperP, p };
    }),
  );
  return tests.map((test) => ({ ...test, adjustedP: Math.min(1, test.p * tests.length) }));
}
