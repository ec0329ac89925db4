import type { Panel } from '@beliefspace/core';
import { linearRegression, mean } from '@beliefspace/stats';
import { type Answers, sheetOf } from '../analysis/answers.js';
import type { Change, ChangeRegression } from '../result/paper.js';

const MOST_TERMS = 200;

/** A column of numbers as it is, and a category as one indicator per value but the first. */
function termsOf(
  name: string,
  values: readonly (number | string | null)[],
): { term: string; value: (row: number) => number }[] {
  if (values.every((value) => typeof value === 'number')) return [{ term: name, value: (row) => values[row] }];
  const levels = [...new Set(values)].sort();
  return levels.slice(1).map((level) => ({ term: `${name}: ${level}`, value: (row) => Number(values[row] === level) }));
}

/** Regresses absolute change on the drop in energy, among those who got a message and have every covariate. */
export function regressChange(change: Change, { covariates = [] }: Panel, beliefs: Answers): ChangeRegression | null {
  const points = change.points.filter(
    ({ arm, person }) => !change.arms[arm].control && covariates.every(({ values }) => values[person] !== null),
  );
  const drops = points.map(({ energyBefore, energyAfter }) => energyBefore - energyAfter);
  const starts = points.map(({ person }) =>
    mean(change.items.map((item) => sheetOf(beliefs, person, change.before)[item])),
  );
  const terms = [
    ...termsOf('drop in energy', drops),
    ...termsOf('belief before', starts),
    ...termsOf(
      'arm',
      points.map(({ arm }) => change.arms[arm].arm),
    ),
    ...covariates.flatMap(({ name, values }) =>
      termsOf(
        name,
        points.map(({ person }) => values[person]),
      ),
    ),
  ];
  if (terms.length > MOST_TERMS) return null;
  const sizes = points.map((point) => Math.abs(point.change));
  const fit = linearRegression(
    sizes,
    terms.map(({ value }) => points.map((_, row) => value(row))),
  );
  if (!fit?.slopes[0] || !(fit.rSquared < 1 - 1e-9)) return null;
  return {
    people: points.length,
    rSquared: fit.rSquared,
    terms: fit.slopes.flatMap((slope, k) => (slope ? [{ term: terms[k].term, ...slope }] : [])),
    atMean: { drop: mean(drops), change: mean(sizes) },
  };
}
