import { createRandom, mean, type Random, standardDeviation, sum } from '@beliefspace/stats';
import { allPairs } from '../model/graph.js';
import { resampledP } from '../resampling/intervals.js';
import { STREAMS } from '../resampling/streams.js';
import type { Settings } from '../result/analysis.js';
import type { Comparison } from '../result/inference.js';
import {
  type CouplingEstimate,
  drawErrors,
  isKnown,
  linkOf,
  standardErrorOfZ,
  testCouplings,
  waldTest,
} from './estimate.js';

/** Fewer draws would give p-values too coarse to correct for all pairs. */
const LEAST_DRAWS = 1000;
const DRAWS_AT_ONCE = 50;

export const globalStrength = (couplings: Float64Array): number => sum(couplings.map(Math.abs));

/** How two estimates' errors correlate, pair by pair, where their sets hold the same people. */
function errorCorrelations(first: CouplingEstimate, second: CouplingEstimate, errors: Float64Array[]): Float64Array {
  const products = new Float64Array(first.couplings.length);
  for (let at = 0; at < first.influence.length; )
    for (let k = 0; k < products.length; k++, at++) products[k] += first.influence[at] * second.influence[at];
  return products.map((product, k) => Math.min(product / (errors[0][k] * errors[1][k]), 1 - 1e-9));
}

/** The root of a^2 + b^2 - 2 rho a b. */
const combine = (a: number, b: number, rho: number): number => Math.sqrt(a * a + b * b - 2 * rho * a * b);

/**
 * Tests estimates against each other, on the z scale. Under the null they lie around their pooled value, by errors that
 * the multiplier bootstrap draws. A difference's interval is that of Zou (2007). `paired` estimates are of the same people.
 */
export function testContrasts(
  estimates: readonly CouplingEstimate[],
  paired: boolean,
  { resamples, seed }: Settings,
): Omit<Comparison, 'method' | 'groups'> {
  const { toZ, fromZ } = linkOf(estimates[0]);
  const values = estimates.map(({ couplings }) => couplings.map(toZ));
  const errors = estimates.map(({ degreesOfFreedom }) => degreesOfFreedom.map(standardErrorOfZ));
  const known = values[0].map((_, k) =>
    Number(estimates.every(({ degreesOfFreedom }) => isKnown(degreesOfFreedom[k]))),
  );
  const shares = errors.map((own) => own.map((error, k) => 1 / sum(errors.map((other) => (error / other[k]) ** 2))));
  const pool = (lists: readonly Float64Array[]): Float64Array => {
    const pooled = new Float64Array(known.length);
    for (const [part, list] of lists.entries())
      for (let k = 0; k < pooled.length; k++) pooled[k] += shares[part][k] * list[k];
    return pooled;
  };
  const contrasts = allPairs(estimates.length).map(({ from: first, to: second }) => {
    const [a, b] = [errors[first], errors[second]];
    const rhos = paired ? errorCorrelations(estimates[first], estimates[second], [a, b]) : a.map(() => 0);
    return { first, second, rhos, spreads: rhos.map((rho, k) => combine(a[k], b[k], rho)) };
  });
  const pooled = pool(values);
  /** For each contrast, the largest standardised difference in a coupling, and the difference in global strength. */
  const statistics = (lists: readonly Float64Array[]) => {
    const centre = pool(lists);
    const strengths = lists.map((list) => {
      let total = 0;
      for (let k = 0; k < list.length; k++) total += known[k] * Math.abs(fromZ(pooled[k] + list[k] - centre[k]));
      return total;
    });
    return contrasts.map(({ first, second, spreads }) => {
      let largest = 0;
      for (let k = 0; k < spreads.length; k++)
        largest = Math.max(largest, (known[k] * Math.abs(lists[first][k] - lists[second][k])) / spreads[k]);
      return { largest, strength: strengths[first] - strengths[second] };
    });
  };
  const randoms = estimates.map((_, part): Random => createRandom(seed, STREAMS.groups, paired ? 0 : part));
  const draws: ReturnType<typeof statistics>[] = [];
  for (const count = Math.max(resamples, LEAST_DRAWS); draws.length < count; ) {
    const some = Math.min(DRAWS_AT_ONCE, count - draws.length);
    const drawn = estimates.map((own, part) => drawErrors(own, some, randoms[part]));
    draws.push(...drawn[0].map((_, row) => statistics(drawn.map((own) => own[row]))));
  }
  // The noisier network seems the stronger, so the null of a difference in strength is not centred on zero.
  const nulls = contrasts.map((_, c) => {
    const drawn = draws.map((draw) => draw[c].strength);
    return { centre: mean(drawn), spread: standardDeviation(drawn) || 1 };
  });
  /** A statistic of each contrast, and the test of any value against the draws' largest over the contrasts. */
  const family = (size: (own: (typeof draws)[number][number], c: number) => number) => {
    const largest = Float64Array.from(draws, (draw) => Math.max(...draw.map(size)));
    const pOf = (value: number): number => {
      let beaten = 0;
      for (let at = 0; at < largest.length; at++) if (largest[at] >= value) beaten++;
      return resampledP(beaten, largest.length);
    };
    return { pOf, tests: statistics(values).map((own, c) => pOf(size(own, c))) };
  };
  const structure = family(({ largest }) => largest);
  const strength = family((own, c) => Math.abs(own.strength - nulls[c].centre) / nulls[c].spread);
  const tests = estimates.map(testCouplings);
  const edges = contrasts.map(({ first, second, rhos, spreads }) =>
    tests[first].map(({ from, to, estimate, lower, upper }, k) => {
      const other = tests[second][k];
      const difference = estimate - other.estimate;
      const gap = known[k] * (values[first][k] - values[second][k]);
      const { p } = waldTest(
        gap,
        spreads[k],
        estimates[first].degreesOfFreedom[k] + estimates[second].degreesOfFreedom[k],
      );
      return {
        first,
        second,
        from,
        to,
        difference,
        lower: difference - combine(estimate - lower, other.upper - other.estimate, rhos[k]),
        upper: difference + combine(upper - estimate, other.estimate - other.lower, rhos[k]),
        p,
        adjustedP: Math.max(p, structure.pOf(Math.abs(gap) / spreads[k])),
      };
    }),
  );
  const described = contrasts.map(({ first, second }, c) => ({
    first,
    second,
    structure: {
      difference: edges[c].reduce((most, { difference }) => Math.max(most, Math.abs(difference)), 0),
      p: structure.tests[c],
    },
    globalStrength: {
      difference: globalStrength(estimates[first].couplings) - globalStrength(estimates[second].couplings),
      p: strength.tests[c],
    },
  }));
  const clearest = (key: 'structure' | 'globalStrength') =>
    described.map((own) => own[key]).reduce((a, b) => (b.p < a.p ? b : a));
  return {
    permutations: draws.length,
    failed: 0,
    structure: clearest('structure'),
    globalStrength: clearest('globalStrength'),
    contrasts: described,
    edges: edges.flat(),
  };
}
