import type { Membership, Stance, Statement, Vectors, Votes } from '@beliefspace/core';
import { quantileSorted } from '@beliefspace/stats';
import { historyLengths, personVectors } from '../people.js';
import { type GroupAgreement, groupAgreement } from './agreement.js';
import { type GapCorrelation, gapCorrelation, randomVectors } from './gap-correlation.js';
import { groupPeople } from './groups.js';
import type { MapInput } from './map-input.js';
import { type Polarization, polarization } from './polarization.js';
import { sideVisitor } from './sides.js';

export type VectorSource = 'space' | 'untuned' | 'random';

export interface IssueAnalysis {
  /** Whether the stances come from a separate survey, or from the votes that built the space. */
  survey: boolean;
  statements: readonly Statement[];
  polarization: Polarization[];
  /** The people on each side of the three highest-ranked issues and the lowest, on the first two components. */
  examples: { issue: number; people: { x: number; y: number; stance: Stance }[] }[];
  /** Whether people had no groups, so that `agreements` compares the two halves of the first component. */
  halves: boolean;
  agreements: GroupAgreement[];
  correlations: (GapCorrelation & { attribute: string; vectors: VectorSource })[];
}

/** More dimensions only make the random baseline slower: its distances have settled by then. */
const RANDOM_DIMENSIONS = 128;

function halvesOfFirstComponent(votes: Votes, beliefScores: Vectors): Membership[] {
  const { values, dimensions } = personVectors(votes, beliefScores);
  const lengths = historyLengths(votes);
  const placed = votes.people.flatMap((person, i) => (lengths[i] ? { person, score: values[i * dimensions] } : []));
  const median = quantileSorted(Float64Array.from(placed, ({ score }) => score).sort(), 0.5);
  const attribute = 'Side of PC1';
  return placed.map(({ person, score }) => ({
    person,
    attribute,
    group: score > median ? 'Upper half' : 'Lower half',
  }));
}

export function analyseIssues(input: MapInput, beliefScores: Vectors, seed: number): IssueAnalysis {
  const { votes, beliefs, untunedBeliefs, stances = votes, groups = [] } = input;
  const distances = polarization(votes, beliefs, stances);
  const given = groupPeople(stances.people, groups);
  const halves = given.length === 0;
  const groupings = halves ? groupPeople(stances.people, halvesOfFirstComponent(votes, beliefScores)) : given;
  const agreements = groupings.map((grouping) => groupAgreement(stances, grouping));

  // Halves of the space would correlate with distances in it by construction.
  const sources = new Map<VectorSource, Polarization[]>();
  if (!halves && distances.length) {
    sources.set('space', distances);
    if (untunedBeliefs) sources.set('untuned', polarization(votes, untunedBeliefs, stances));
    const random = randomVectors(beliefs.count, Math.min(beliefs.dimensions, RANDOM_DIMENSIONS), seed);
    sources.set('random', polarization(votes, random, stances));
  }
  const correlations = agreements.flatMap((agreement) =>
    [...sources].flatMap(([vectors, rows]) => {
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
  const { statements } = stances;
  return { survey: stances !== votes, statements, polarization: distances, examples, halves, agreements, correlations };
}
