import type { JobOptions, Panel } from '@beliefspace/core';
import { createRandom, sum, toRows } from '@beliefspace/stats';
import { type Answers, selectAnswers } from '../analysis/answers.js';
import { attempt } from '../model/failure.js';
import { pairMatrix } from '../model/graph.js';
import { resampledP } from '../resampling/intervals.js';
import { STREAMS } from '../resampling/streams.js';
import type { Settings } from '../result/analysis.js';
import type { GroupComparison } from '../result/inference.js';
import { type Chosen, estimateCouplings } from './choose.js';
import {
  type CouplingEstimate,
  drawErrors,
  isKnown,
  keepSignificant,
  standardErrorOfZ,
  testCouplings,
  waldTest,
} from './estimate.js';

/** Fewer draws would give p-values too coarse to correct for all pairs. */
const LEAST_DRAWS = 1000;
const DRAWS_AT_ONCE = 50;

const globalStrength = (couplings: Float64Array): number => sum(couplings.map(Math.abs));

type Differences = Pick<GroupComparison, 'permutations' | 'structure' | 'globalStrength' | 'edges'>;

/**
 * Tests two independent estimates against each other, on Fisher's z. Under the null they lie on either side of their
 * pooled value, by a difference that the multiplier bootstrap draws. A difference's interval is that of Zou (2007).
 */
function testDifferences(
  first: CouplingEstimate,
  second: CouplingEstimate,
  { resamples, seed }: Settings,
): Differences {
  const both = [first, second];
  const [a, b] = both.map(({ couplings }) => couplings.map(Math.atanh));
  const [va, vb] = both.map(({ degreesOfFreedom }) => degreesOfFreedom.map((df) => standardErrorOfZ(df) ** 2));
  const errors = va.map((variance, k) => Math.sqrt(variance + vb[k]));
  const known = errors.map((_, k) => Number(both.every(({ degreesOfFreedom }) => isKnown(degreesOfFreedom[k]))));
  const statistics = (gap: (k: number) => number): number[] => {
    let [largest, strength] = [0, 0];
    for (let k = 0; k < errors.length; k++) {
      const share = va[k] / (va[k] + vb[k]);
      const pooled = a[k] - share * (a[k] - b[k]);
      const own = known[k] * gap(k);
      largest = Math.max(largest, Math.abs(own) / errors[k]);
      strength += Math.abs(Math.tanh(pooled + share * own)) - Math.abs(Math.tanh(pooled - (1 - share) * own));
    }
    return [largest, strength];
  };
  const random = createRandom(seed, STREAMS.groups);
  const draws: number[][] = [];
  for (const count = Math.max(resamples, LEAST_DRAWS); draws.length < count; ) {
    const [left, right] = both.map((own) => drawErrors(own, Math.min(DRAWS_AT_ONCE, count - draws.length), random));
    draws.push(...left.map((own, row) => statistics((k) => own[k] - right[row][k])));
  }
  const reached = (test: (draw: number[]) => boolean): number => resampledP(draws.filter(test).length, draws.length);
  const [largest, strength] = statistics((k) => a[k] - b[k]);
  const others = testCouplings(second);
  const edges = testCouplings(first).map(({ from, to, estimate, lower, upper }, k) => {
    const other = others[k];
    const difference = estimate - other.estimate;
    const gap = known[k] * (a[k] - b[k]);
    const { p } = waldTest(gap, errors[k], first.degreesOfFreedom[k] + second.degreesOfFreedom[k]);
    return {
      from,
      to,
      difference,
      lower: difference - Math.hypot(estimate - lower, other.upper - other.estimate),
      upper: difference + Math.hypot(upper - estimate, other.estimate - other.lower),
      p,
      adjustedP: Math.max(
        p,
        reached(([most]) => most >= Math.abs(gap) / errors[k]),
      ),
    };
  });
  // The noisier group seems the stronger, so the null of this difference is not centred on zero.
  const tails = [1, -1].map((sign) => reached(([, drawn]) => sign * drawn >= sign * strength));
  return {
    permutations: draws.length,
    structure: {
      difference: edges.reduce((most, { difference }) => Math.max(most, Math.abs(difference)), 0),
      p: reached(([most]) => most >= largest),
    },
    globalStrength: {
      difference: globalStrength(first.couplings) - globalStrength(second.couplings),
      p: Math.min(1, 2 * Math.min(...tails)),
    },
    edges,
  };
}

/** Estimates each group's network from its own answers and gaps, by one method, and compares them. Null if one fails. */
export function compareGroups(
  { name: column, values, changed = [] }: NonNullable<Panel['groups']>,
  answers: Answers,
  { arms, lags, ...job }: JobOptions & { arms: Int32Array; lags: boolean },
  settings: Settings,
): GroupComparison | null {
  const names = [...new Set(values)].filter((name) => name !== null).sort();
  const members = names.map((name) => values.flatMap((value, person) => (value === name ? [person] : [])));
  if (names.length !== 2 || members.some(({ length }) => length <= answers.size + 1)) return null;
  const estimate = (people: number[], lags: boolean): Chosen =>
    estimateCouplings(selectAnswers(answers, people), { ...job, lags, arms: people.map((person) => arms[person]) });
  const chosen = attempt(() => {
    const tried = members.map((people) => estimate(people, lags));
    const alike = tried.every(({ method }) => method === tried[0].method);
    return tried.map((own, group) => (alike || own.method !== 'lagged' ? own : estimate(members[group], false)));
  });
  if (!chosen) return null;
  const asRows = (couplings: Float64Array) => toRows(pairMatrix(couplings, answers.size), answers.size);
  return {
    column,
    method: chosen[0].method,
    changed: members.flat().filter((person) => changed[person]).length,
    groups: chosen.map(({ estimate }, group) => ({
      name: names[group],
      people: members[group].length,
      globalStrength: globalStrength(estimate.couplings),
      couplings: asRows(estimate.couplings),
      pruned: asRows(keepSignificant(testCouplings(estimate), settings.alpha)),
    })),
    failed: 0,
    ...testDifferences(chosen[0].estimate, chosen[1].estimate, settings),
  };
}
