import { asMatrix, crossProducts, range } from '@beliefspace/stats';
import {
  type CouplingEstimate,
  corrected,
  isKnown,
  linkOf,
  standardErrorOfZ,
  waldTest,
} from '../couplings/estimate.js';
import { allPairs } from '../model/graph.js';
import type { Differences } from '../result/survey.js';

/** Their pairs already make 435 tests. */
const MOST_COUPLINGS = 30;

/** Whatever the true couplings, noise adds about this share of `noiseInStrength`, or more. */
const LEAST_SLACK = 0.3;

/** Some sums of the couplings, as their values and each set of people's influence on them. */
interface Sums {
  values: Float64Array;
  influence: Float64Array;
}

/** `terms(k)` gives the sums that coupling k enters, and `sign` how. */
function sumsOf(
  estimate: CouplingEstimate,
  count: number,
  terms: (k: number) => number[],
  sign: (coupling: number) => number,
): Sums {
  const { couplings } = estimate;
  const sets = asMatrix(estimate.influence, couplings.length);
  const { slope } = linkOf(estimate);
  const sums = { values: new Float64Array(count), influence: new Float64Array(sets.count * count) };
  for (const [k, coupling] of couplings.entries()) {
    const gain = sign(coupling) * slope(coupling);
    for (const term of terms(k)) {
      sums.values[term] += sign(coupling) * coupling;
      for (let set = 0; set < sets.count; set++)
        sums.influence[set * count + term] += gain * sets.values[set * couplings.length + k];
    }
  }
  return sums;
}

/** Tests each sum against each later one. Sum i may be too high by up to `slack[i]`. */
function testPairs({ values, influence }: Sums, slack: Float64Array = new Float64Array(values.length)) {
  const count = values.length;
  if (count < 2) return [];
  const covariance = crossProducts(influence, count);
  const tests = allPairs(count).map(({ from, to }) => {
    const variance = covariance[from * (count + 1)] + covariance[to * (count + 1)] - 2 * covariance[from * count + to];
    const estimate = values[from] - values[to];
    const [low, high] = [
      estimate - slack[from] + LEAST_SLACK * slack[to],
      estimate + slack[to] - LEAST_SLACK * slack[from],
    ].map((bound) => waldTest(bound, Math.sqrt(Math.max(variance, 1e-12)), influence.length / count - 1));
    const p = low.estimate > 0 ? low.p : high.estimate < 0 ? high.p : 1;
    return { from, to, estimate, lower: low.lower, upper: high.upper, p };
  });
  return corrected(tests);
}

/**
 * What noise adds to each strength. An absent coupling with error s adds s sqrt(2 / pi) on average, and a real one less.
 * The mean of 2 s exp(-z^2 / 2) / sqrt(pi) is as much for an absent one, and at least as much for any other.
 */
function noiseInStrength(estimate: CouplingEstimate): Float64Array {
  const { size, couplings, degreesOfFreedom } = estimate;
  const { slope } = linkOf(estimate);
  const noise = new Float64Array(size);
  for (const [k, { from, to }] of allPairs(size).entries()) {
    const error = slope(couplings[k]) * standardErrorOfZ(degreesOfFreedom[k]);
    const added = isKnown(degreesOfFreedom[k])
      ? (2 * error * Math.exp(-((couplings[k] / error) ** 2) / 2)) / Math.sqrt(Math.PI)
      : Math.abs(couplings[k]);
    noise[from] += added;
    noise[to] += added;
  }
  return noise;
}

/** Wald tests of the differences between couplings and between centralities. `kept` are the network's couplings. */
export function testDifferences(estimate: CouplingEstimate, kept: Float64Array): Differences {
  const { size } = estimate;
  const strongest = Array.from(range(kept.length))
    .filter((k) => kept[k] !== 0)
    .sort((a, b) => Math.abs(kept[b]) - Math.abs(kept[a]))
    .slice(0, MOST_COUPLINGS);
  const pairs = allPairs(size);
  const ends = (k: number): number[] => [pairs[k].from, pairs[k].to];
  const own = (k: number): number[] => (strongest.includes(k) ? [strongest.indexOf(k)] : []);
  return {
    couplings: testPairs(sumsOf(estimate, strongest.length, own, () => 1)).map(({ from, to, ...test }) => ({
      first: strongest[from],
      second: strongest[to],
      ...test,
    })),
    strength: testPairs(sumsOf(estimate, size, ends, Math.sign), noiseInStrength(estimate)),
    expectedInfluence: testPairs(sumsOf(estimate, size, ends, () => 1)),
  };
}
