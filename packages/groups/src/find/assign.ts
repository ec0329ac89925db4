import { asMatrix, multiplyTransposed, normalTail, range } from '@beliefspace/stats';
import type { FactorModel } from './factors.js';
import { lossTerms } from './partition.js';
import { covarianceAt, rowAt } from './posterior.js';
import { profilesOf } from './profiles.js';

/** What it takes to put a person in a group. */
export interface GroupModel {
  factors: FactorModel;
  /** The statements by which people are compared, each one's share of their votes, and each group's chance of agreeing. */
  compared: number[];
  importance: Float64Array;
  shares: Float64Array[];
}

/** A position among the groups, and the chance that the person would be in that group if all their views were known. */
export interface Assignment {
  group: number;
  probability: number;
}

const PEOPLE_AT_ONCE = 1024;

/**
 * Puts each person in the group that predicts their votes best. Its lead over each other group is close to linear in the
 * person's position, and so to normal, which gives that group's odds against it.
 */
export function assign(
  { factors, compared, importance, shares }: GroupModel,
  people: readonly Float64Array[],
): Assignment[] {
  const { size, statements } = factors;
  const terms = shares.map((own) => lossTerms(own, importance));
  const stack = (rows: Float64Array[]) => asMatrix(Float64Array.from(rows.flatMap((row) => [...row])), compared.length);
  const weights = stack(terms.map(({ slopes }) => slopes));
  const loadings = Array.from(range(size), (i) => compared.map((statement) => rowAt(statements, statement)[i]));
  const weighted = stack(
    terms.flatMap(({ slopes }) => loadings.map((row) => slopes.map((slope, s) => slope * row[s]))),
  );
  return Array.from(range(Math.ceil(people.length / PEOPLE_AT_ONCE))).flatMap((piece) => {
    const rows = people.slice(piece * PEOPLE_AT_ONCE, (piece + 1) * PEOPLE_AT_ONCE);
    const { chances, slopes } = profilesOf(factors, rows, compared);
    const [fits, gradients] = [multiplyTransposed(chances, weights), multiplyTransposed(slopes, weighted)];
    return rows.map((row, person) => {
      const scores = rowAt(fits, person).map((fit, k) => fit - terms[k].constant);
      const group = scores.indexOf(Math.max(...scores));
      const gradient = rowAt(gradients, person);
      const odds = scores.map((score, k) => {
        const lead = (i: number): number => gradient[group * size + i] - gradient[k * size + i];
        let variance = 0;
        for (let i = 1; i < size; i++)
          for (let j = 1; j < size; j++) variance += lead(i) * lead(j) * covarianceAt(row, size, i, j);
        const behind = normalTail((scores[group] - score) / Math.sqrt(variance) || 0);
        return behind / (1 - behind);
      });
      return { group, probability: 1 / odds.reduce((total, own) => total + own) };
    });
  });
}
