import type { Stance, Vectors } from '@beliefspace/core';
import type { VoteMap } from '@beliefspace/groups';
import { type GapCorrelation, gapCorrelation } from './gap-correlation.js';
import type { MapInput, VectorSource } from './map-input.js';
import { type Polarization, polarization } from './polarization.js';
import { sideVisitor } from './sides.js';

export type IssueAnalysis = VoteMap['issues'] & {
  polarization: Polarization[];
  /** The same with random vectors. */
  baseline: Polarization[];
  /** The people on each side of the three highest-ranked issues and the lowest, on the first two components. */
  examples: { issue: number; people: { x: number; y: number; stance: Stance }[] }[];
  correlations: (GapCorrelation & { attribute: string; vectors: VectorSource })[];
};

export function analyseIssues(
  { votes, stances = votes }: MapInput,
  { issues, found }: VoteMap,
  sources: ReadonlyMap<VectorSource, Vectors>,
  beliefScores: Vectors,
): IssueAnalysis {
  // Gaps between the groups that were found in the votes would correlate with the distances by construction.
  const given = issues.agreements.filter(({ attribute }) => attribute !== found.attribute);
  const needed = [...sources].filter(([vectors]) => vectors !== 'untuned' || given.length > 0);
  const measured = new Map(needed.map(([vectors, beliefs]) => [vectors, polarization(votes, beliefs, stances)]));
  const [distances = [], baseline = []] = [measured.get('space'), measured.get('random')];
  const correlations = given.flatMap((agreement) =>
    [...measured].flatMap(([vectors, rows]) => {
      const correlation = gapCorrelation(rows, agreement);
      return correlation ? { attribute: agreement.attribute, vectors, ...correlation } : [];
    }),
  );

  const visitSides = sideVisitor(votes, beliefScores, stances);
  const examples = distances
    .filter(({ score }) => score !== null)
    .filter((_, place, ranked) => place < 3 || place === ranked.length - 1)
    .map(({ issue }) => {
      const people: IssueAnalysis['examples'][number]['people'] = [];
      visitSides(issue, ([x, y], stance) => people.push({ x, y, stance }));
      return { issue, people: people.sort((a, b) => a.x - b.x) };
    });
  return { ...issues, polarization: distances, baseline, examples, correlations };
}
