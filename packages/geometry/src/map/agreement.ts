import { type Stance, type Votes, voteColumns } from '@beliefspace/core';
import { checkSameLength, wilsonInterval } from '@beliefspace/stats';
import { type Grouping, SMALLEST_GROUP } from './groups.js';

/** How each group voted on one issue. */
export interface Agreement {
  issue: number;
  /** By group: the votes cast, and the share that agree, which is null below five votes. */
  votes: number[];
  shares: (number | null)[];
  /** The highest share minus the lowest. With two parties, this is the partisan gap. */
  gap: number;
  /** The gap's lower 95% limit (Newcombe's method). */
  gapLow: number;
  /** The side that the least convinced group favours most surely: 1 agree, -1 disagree. */
  stance: Stance;
  /** The lowest among the groups of the lower 95% limit (Wilson's) of that side's share. 0 if a group has no share. */
  consensus: number;
}

export interface GroupAgreement {
  attribute: string;
  groups: string[];
  /** Every issue on which at least two groups have a share. */
  issues: Agreement[];
  /** The issues whose gap is surely above zero, surest first. */
  divisive: Agreement[];
  /** The issues on which every group surely has a majority for the same side, surest first. */
  bridging: Agreement[];
}

function agreement(issue: number, votes: number[], agreeing: number[]): Agreement | [] {
  const shares = votes.map((count, group) => (count < SMALLEST_GROUP ? null : agreeing[group] / count));
  const known = shares
    .flatMap((share, group) => (share === null ? [] : { share, limits: wilsonInterval(share, votes[group]) }))
    .sort((a, b) => a.share - b.share);
  if (known.length < 2) return [];
  const [least, most] = [known[0], known[known.length - 1]];
  const gap = most.share - least.share;
  const gapLow = gap - Math.hypot(most.share - most.limits[0], least.limits[1] - least.share);
  const pro = Math.min(...known.map(({ limits }) => limits[0]));
  const con = Math.min(...known.map(({ limits }) => 1 - limits[1]));
  const consensus = known.length === votes.length ? Math.max(pro, con) : 0;
  return { issue, votes, shares, gap, gapLow, stance: pro >= con ? 1 : -1, consensus };
}

/** Which issues divide the groups and which bridge them, from the votes alone. `grouping` is of `stances.people`. */
export function groupAgreement(stances: Votes, { attribute, groups, groupOf }: Grouping): GroupAgreement {
  checkSameLength(groupOf, stances.people, 'The grouping and the people');
  const { person, statement, stance } = voteColumns(stances);
  const votes = stances.statements.map(() => groups.map(() => 0));
  const agreeing = stances.statements.map(() => groups.map(() => 0));
  for (let row = 0; row < stance.length; row++) {
    const group = groupOf[person[row]];
    if (group < 0) continue;
    votes[statement[row]][group]++;
    if (stance[row] > 0) agreeing[statement[row]][group]++;
  }
  const issues = votes.flatMap((counts, issue) => agreement(issue, counts, agreeing[issue]));
  return {
    attribute,
    groups,
    issues,
    divisive: issues.filter(({ gapLow }) => gapLow > 0).sort((a, b) => b.gapLow - a.gapLow),
    bridging: issues.filter(({ consensus }) => consensus > 0.5).sort((a, b) => b.consensus - a.consensus),
  };
}
