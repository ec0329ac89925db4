import { indexRows, rowsOf, type Vectors, type Votes, voteColumns } from '@beliefspace/core';
import { isSelfDescription, SMALLEST_GROUP } from '@beliefspace/groups';
import { cosineDistance, euclideanDistance } from '@beliefspace/stats';
import { Centroid } from './centroid.js';
import { sideVisitor } from './sides.js';

/** How far apart the people who agree and those who disagree with one issue lie. */
export interface Polarization {
  /** The issue's position among the statements of the stances. */
  issue: number;
  agree: number;
  disagree: number;
  /** Between the two sides' centroids. */
  euclidean: number;
  cosine: number;
  /** The root-mean-square distance that sides of these sizes and spreads show when they do not differ. */
  chance: number;
  /** sqrt(euclidean^2 - chance^2), or 0: an estimate of the distance that does not grow as the sides shrink. */
  adjusted: number;
  /**
   * 4 m (1 - m) (euclidean - k chance), where m is the smaller side's share and k = max(2, sqrt(2 ln N)) for N issues.
   * Null where m is under `smallestShare`, or the statement describes the voter.
   */
  score: number | null;
}

/**
 * The polarization of each issue with at least `smallestSide` people on each side, highest score first. `stances` may be a
 * survey of the same people; by default the issues are the statements voted on. An issue's own vote never counts
 * towards a person's position.
 */
export function polarization(
  votes: Votes,
  beliefs: Vectors,
  stances: Votes = votes,
  { smallestSide = SMALLEST_GROUP, smallestShare = 0.2 } = {},
): Polarization[] {
  const visitSides = sideVisitor(votes, beliefs, stances);
  const byIssue = indexRows(voteColumns(stances).statement, stances.statements.length);
  const rows = stances.statements.flatMap((_, issue) => {
    if (rowsOf(byIssue, issue).length < 2 * smallestSide) return [];
    const pro = new Centroid(beliefs.dimensions);
    const con = new Centroid(beliefs.dimensions);
    visitSides(issue, (position, stance) => (stance > 0 ? pro : con).add(position));
    if (Math.min(pro.count, con.count) < smallestSide) return [];
    const euclidean = euclideanDistance(pro.mean(), con.mean());
    const error = (side: Centroid): number => side.scatter() / (side.count * (side.count - 1));
    const chance = Math.sqrt(error(pro) + error(con));
    const cosine = cosineDistance(pro.mean(), con.mean());
    const adjusted = Math.sqrt(Math.max(0, euclidean ** 2 - chance ** 2));
    return { issue, agree: pro.count, disagree: con.count, euclidean, cosine, chance, adjusted };
  });
  // The largest of N standard normal errors is about sqrt(2 ln N). Allowing for less puts a lucky small issue on top.
  const errors = Math.max(2, Math.sqrt(2 * Math.log(rows.length)));
  const rank = ({ score }: Polarization): number => score ?? -Number.MAX_VALUE;
  return rows
    .map((row) => {
      const minority = Math.min(row.agree, row.disagree) / (row.agree + row.disagree);
      const score = 4 * minority * (1 - minority) * (row.euclidean - errors * row.chance);
      const ranked = minority >= smallestShare && !isSelfDescription(stances.statements[row.issue].text);
      return { ...row, score: ranked ? score : null };
    })
    .sort((a, b) => rank(b) - rank(a) || b.adjusted - a.adjusted);
}
