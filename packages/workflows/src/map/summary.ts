import type { BeliefMap, IssueAnalysis, Polarization, Topic } from '@beliefspace/geometry';

/** The headline numbers of a map, as plain JSON. The report's CSV files have the rest. */
export interface MapSummary {
  people: number;
  statements: number;
  votes: number;
  /** The share of the variance on each of the first components. */
  explained: number[];
  /** The ten highest-ranked issues. */
  polarization: (Omit<Polarization, 'issue'> & { issue: string })[];
  gapCorrelations: IssueAnalysis['correlations'];
  /** `component` counts from 1. */
  keywords: Pick<Topic, 'keyword' | 'component' | 'dip' | 'p'>[];
}

export function summariseMap({ counts, statements, layout, issues, topics }: BeliefMap): MapSummary {
  return {
    people: counts.people,
    statements: statements.length,
    votes: counts.votes,
    explained: layout.explained,
    polarization: issues.polarization
      .filter(({ score }) => score !== null)
      .slice(0, 10)
      .map((row) => ({ ...row, issue: issues.statements[row.issue].text })),
    gapCorrelations: issues.correlations,
    keywords: topics.map(({ keyword, component, dip, p }) => ({ keyword, component: component + 1, dip, p })),
  };
}
