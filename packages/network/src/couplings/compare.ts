import { type Panel, quote } from '@beliefspace/core';
import { toRows } from '@beliefspace/stats';
import {
  type Answers,
  centreAnswers,
  countAnswered,
  effectiveWeights,
  selectAnswers,
  selectWaves,
  sheetOf,
} from '../analysis/answers.js';
import { attempt } from '../model/failure.js';
import { pairMatrix } from '../model/graph.js';
import type { LeaveOut, Settings } from '../result/analysis.js';
import type { Comparison, GroupComparison } from '../result/inference.js';
import { type ChooseOptions, type Chosen, estimateCouplings } from './choose.js';
import { globalStrength, testContrasts } from './contrasts.js';
import { keepSignificant, testCouplings } from './estimate.js';

type CompareOptions = ChooseOptions & Settings & { arms: Int32Array };

const TOO_FEW = 'It takes more people than items, whose answers to each item vary.';

function compare(
  parts: readonly { name: string; people: number; chosen: Chosen }[],
  paired: boolean,
  settings: Settings,
): Comparison {
  const { size } = parts[0].chosen.estimate;
  const asRows = (couplings: Float64Array) => toRows(pairMatrix(couplings, size), size);
  return {
    method: parts[0].chosen.method,
    groups: parts.map(({ name, people, chosen: { estimate } }) => ({
      name,
      people,
      globalStrength: globalStrength(estimate.couplings),
      couplings: asRows(estimate.couplings),
      pruned: asRows(keepSignificant(testCouplings(estimate), settings.alpha)),
    })),
    ...testContrasts(
      parts.map(({ chosen }) => chosen.estimate),
      paired,
      settings,
    ),
  };
}

/** Estimates each group's network from its own answers and gaps, by one method, and compares those that can be fitted. */
export function compareGroups(
  { name: column, values, changed = [] }: NonNullable<Panel['groups']>,
  answers: Answers,
  options: CompareOptions,
  omit: LeaveOut,
): GroupComparison | null {
  const fit = (members: number[], lags: boolean | undefined): Chosen | null => {
    const own = selectAnswers(answers, members);
    const weights = own.weights && effectiveWeights(own.weights);
    const arms = members.map((person) => options.arms[person]);
    return members.length > answers.size + 1
      ? attempt(() => estimateCouplings({ ...own, weights }, { ...options, lags, arms }))
      : null;
  };
  const tried = [...new Set(values)]
    .filter((name) => name !== null)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => {
      const members = values.flatMap((value, person) => (value === name ? [person] : []));
      return { name, members, chosen: fit(members, options.lags) };
    });
  const lags = tried.every(({ chosen }) => !chosen || chosen.method === 'lagged');
  const parts = tried.flatMap(({ name, members, chosen: first }) => {
    const chosen = !lags && first?.method === 'lagged' ? fit(members, false) : first;
    if (!chosen) omit(`The network of the group ${quote(name)}`, TOO_FEW);
    return chosen ? [{ name, members, people: members.length, chosen }] : [];
  });
  if (parts.length < 2) return omit('The comparison of groups', 'It takes two groups that have a network.');
  const switchers = parts.flatMap(({ members }) => members).filter((person) => changed[person]);
  return { column, changed: switchers.length, ...compare(parts, false, options) };
}

/** Compares the networks between people that single waves give. `waves` are positions among the `labels`. */
export function compareWaves(
  waves: readonly number[],
  labels: readonly string[],
  answers: Answers,
  options: CompareOptions,
  omit: LeaveOut,
): Comparison | null {
  // A message that shifts one arm would couple all items. Only plain numbers can be centred.
  const centred =
    options.model === 'gaussian' && options.correlation === 'pearson' ? centreAnswers(answers, options.arms) : answers;
  const parts = waves.flatMap((wave) => {
    const chosen = attempt(() => estimateCouplings(selectWaves(centred, [wave]), options));
    const people = Array.from({ length: answers.people }).filter(
      (_, person) => countAnswered(sheetOf(answers, person, wave)) > 0,
    ).length;
    return chosen ? [{ name: labels[wave], people, chosen }] : [];
  });
  return parts.length === waves.length ? compare(parts, true, options) : omit('The comparison of waves', TOO_FEW);
}
