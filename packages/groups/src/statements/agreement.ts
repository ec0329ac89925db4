import type { Stance, Votes } from '@beliefspace/core';
import { checkSameLength, wilsonInterval } from '@beliefspace/stats';
import { type Grouping, SMALLEST_GROUP } from '../grouping.js';
import { isSelfDescription } from './self-description.js';
import { addTallies, answered, everyone, onSide, type Tally, tallyByGroup } from './tally.js';

/** How each group voted on one issue. */
export interface Agreement {
  issue: number;
  tallies: Tally[];
  /** By group: how many agreed or disagreed, and the share of them who agree, which is null below five. */
  votes: number[];
  shares: (number | null)[];
  /** The highest share minus the lowest. With two parties, this is the partisan gap. */
  gap: number;
  /** The gap's lower 95% limit (Newcombe's method). */
  gapLow: number;
  /** The side that the least convinced group favours most surely: 1 agree, -1 disagree. */
  stance: Stance;
  /** The least lower 95% limit (Wilson's) of that side's share of a group's answers, passes included. 0 if a group has no share. */
  consensus: number;
}

/** A side that most of a group take, and surely more of it than of the other groups. */
export interface Representative {
  issue: number;
  stance: Stance;
  inside: Tally;
  outside: Tally;
  /** The lower 95% limit (Newcombe's) of the difference between the side's shares of all answers, passes included. */
  leadLow: number;
}

/** No list but `issues` holds a statement that describes the voter. */
export interface GroupAgreement {
  attribute: string;
  groups: string[];
  /** Every issue on which at least two groups, or the only one, have a share. */
  issues: Agreement[];
  /** The issues whose gap is surely above zero, surest first. */
  divisive: Agreement[];
  /** The issues on which every group surely has a majority for the same side, surest first. */
  bridging: Agreement[];
  /** For each group, surest first. */
  representative: Representative[][];
}

type Share = [hits: number, count: number];

const lowerLimit = ([hits, count]: Share): number => wilsonInterval(hits / count, count)[0];

/** The lower 95% limit of one share less another (Newcombe 1998, method 10). */
function differenceLow(high: Share, [hits, count]: Share): number {
  const [a, b] = [high[0] / high[1], hits / count];
  return a - b - Math.hypot(a - lowerLimit(high), wilsonInterval(b, count)[1] - b);
}

const ofAnswers = (tally: Tally, stance: Stance): Share => [onSide(tally, stance), answered(tally)];

function agreement(tallies: Tally[], issue: number): Agreement | [] {
  const votes = tallies.map(({ agree, disagree }) => agree + disagree);
  const shares = votes.map((count, group) => (count < SMALLEST_GROUP ? null : tallies[group].agree / count));
  const known = shares
    .flatMap((share, group) => (share === null ? [] : { share, counts: [tallies[group].agree, votes[group]] as Share }))
    .sort((a, b) => a.share - b.share);
  if (known.length < Math.min(2, tallies.length)) return [];
  const [least, most] = [known[0], known[known.length - 1]];
  const [pro, con] = ([1, -1] as const).map((side) =>
    Math.min(...tallies.filter(answered).map((tally) => lowerLimit(ofAnswers(tally, side)))),
  );
  const [gap, gapLow] = [most.share - least.share, differenceLow(most.counts, least.counts)];
  const consensus = known.length === votes.length ? Math.max(pro, con) : 0;
  return { issue, tallies, votes, shares, gap, gapLow, stance: pro >= con ? 1 : -1, consensus };
}

function representing({ issue, tallies, shares }: Agreement, group: number): Representative | [] {
  const inside = tallies[group];
  const stance = inside.agree > inside.disagree ? 1 : -1;
  if (tallies.length < 2 || shares[group] === null || 2 * onSide(inside, stance) <= answered(inside)) return [];
  const outside = addTallies(tallies.toSpliced(group, 1));
  const leadLow = differenceLow(ofAnswers(inside, stance), ofAnswers(outside, stance));
  return leadLow > 0 ? { issue, stance, inside, outside, leadLow } : [];
}

/**
 * Which issues divide the groups, which bridge them and which represent each, from the votes alone. `grouping` is of
 * `stances.people`, or of `everyone(stances)` to count the passes of those who only passed.
 */
export function groupAgreement(stances: Votes, { attribute, groups, groupOf }: Grouping): GroupAgreement {
  if (groupOf.length !== everyone(stances).length)
    checkSameLength(groupOf, stances.people, 'The grouping and the people');
  const issues = tallyByGroup(stances, groups.length, (person) => groupOf[person] ?? -1).flatMap(agreement);
  const views = issues.filter(({ issue }) => !isSelfDescription(stances.statements[issue].text));
  return {
    attribute,
    groups,
    issues,
    divisive: views.filter(({ gapLow }) => gapLow > 0).sort((a, b) => b.gapLow - a.gapLow),
    bridging: views.filter(({ consensus }) => consensus > 0.5).sort((a, b) => b.consensus - a.consensus),
    representative: groups.map((_, group) =>
      views.flatMap((row) => representing(row, group)).sort((a, b) => b.leadLow - a.leadLow),
    ),
  };
}
