import type { GroupAgreement } from '@beliefspace/groups';
import { pearson } from '@beliefspace/stats';
import type { Polarization } from './polarization.js';

/** Pearson's r, over issues, between the gap in groups' votes and each distance between the sides. */
export interface GapCorrelation {
  issues: number;
  euclidean: number;
  cosine: number;
  adjusted: number;
}

/** Null where fewer than five issues have both a gap and a distance. */
export function gapCorrelation(distances: readonly Polarization[], { issues }: GroupAgreement): GapCorrelation | null {
  const gapOf = new Map(issues.map(({ issue, gap }) => [issue, gap]));
  const shared = distances.filter(({ issue }) => gapOf.has(issue));
  if (shared.length < 5) return null;
  const gaps = shared.map(({ issue }) => gapOf.get(issue) ?? Number.NaN);
  const [euclidean, cosine, adjusted] = (['euclidean', 'cosine', 'adjusted'] as const).map((measure) =>
    pearson(
      gaps,
      shared.map((row) => row[measure]),
    ),
  );
  return { issues: shared.length, euclidean, cosine, adjusted };
}
