import type { BeliefMap, IssueAnalysis, Polarization, Topic } from '@beliefspace/geometry';
import { type Headlines, headlines, type VoteMap } from '@beliefspace/groups';

/** The headline numbers of a map, as plain JSON. The report's CSV files have the rest. */
export interface MapSummary {
  people: number;
  statements: number;
  votes: number;
  /** The share of the variance on each of the first components. */
  explained: number[];
  /** The opinion groups found in the votes. */
  found: VoteMap['found'];
  /** What divides, bridges and represents the groups of each attribute. */
  attributes: ({ attribute: string } & Headlines)[];
  /** The ten highest-ranked issues. Like the next two, it is empty without a space. */
  polarization: (Omit<Polarization, 'issue'> & { issue: string })[];
  gapCorrelations: IssueAnalysis['correlations'];
  /** `component` counts from 1. */
  keywords: Pick<Topic, 'keyword' | 'component' | 'dip' | 'p'>[];
}

export function summariseMap(votes: VoteMap, space?: BeliefMap): MapSummary {
  const { counts, statements, found, issues } = votes;
  return {
    people: counts.people,
    statements: statements.length,
    votes: counts.votes,
    explained: (space?.layout ?? votes).explained,
    found,
    attributes: issues.agreements.map((row) => ({ attribute: row.attribute, ...headlines(row, issues.statements) })),
    polarization: (space?.issues.polarization ?? [])
      .filter(({ score }) => score !== null)
      .slice(0, 10)
      .map((row) => ({ ...row, issue: issues.statements[row.issue].text })),
    gapCorrelations: space?.issues.correlations ?? [],
    keywords: (space?.topics ?? []).map(({ keyword, component, dip, p }) => ({
      keyword,
      component: component + 1,
      dip,
      p,
    })),
  };
}
