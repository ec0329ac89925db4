import { type Random, sliceRows, sum, symmetricEigen } from '@beliefspace/stats';
import { SMALLEST_GROUP } from '../grouping.js';
import type { Evidence } from './factors.js';
import { fitMixture } from './mixture.js';
import { type Partition, type Profiles, partition, refine, withoutAcquiescence } from './partition.js';

/** What decides the number of groups. */
export interface ChoiceOptions {
  /** The number of groups, from 1 to `mostGroups`. Default: chosen from the votes. */
  count?: number;
  /** Default 7. */
  mostGroups?: number;
  /** Camps count as distinct if each two lie this many standard deviations apart. Default 3. */
  separation?: number;
  /** Without distinct camps, the share of the log loss that a further group must save. Default 0.025. */
  leastGain?: number;
}

/** The people on whom groups are sought, in a random order that favours those with many votes. */
export interface Sample {
  profiles: Profiles;
  weights: Float64Array;
  evidence: Evidence[];
  /** The log loss per vote that one more group's shares add, by being estimated. */
  estimationLoss: number;
}

const PEOPLE_FOR_CAMPS = 700;
const STARTS = 12;

/** Tests whether people fall into a number of distinct camps, by the gain in BIC / 2 over a single one. */
function campTest({ profiles, weights, evidence }: Sample, leastSeparation: number, random: Random) {
  const people = evidence.slice(0, PEOPLE_FOR_CAMPS);
  const head = { ...profiles, scores: sliceRows(profiles.scores, 0, people.length) };
  const views = [head, withoutAcquiescence(head)];
  const size = people[0].pull.length;
  const information = people[0].information.map(
    (_, at) => sum(people.map((own) => own.information[at])) / people.length,
  );
  // A camp has a size, and a place on each factor that the votes measure at all.
  const parameters = 1 + Math.max(1, symmetricEigen(information, size).values.filter((value) => value > 0.25).length);
  const single = fitMixture(people, new Int8Array(people.length), 1).logLikelihood;
  return (count: number) => {
    const { logLikelihood, separation, smallest, labels } = views
      .map((view) =>
        fitMixture(people, partition(view, weights.subarray(0, people.length), count, 3, random).labels, count),
      )
      .reduce((a, b) => (b.logLikelihood > a.logLikelihood ? b : a));
    const gain = logLikelihood - single - ((count - 1) * parameters * Math.log(people.length)) / 2;
    return { count, labels, gain, distinct: gain > 0 && separation >= leastSeparation && smallest >= SMALLEST_GROUP };
  };
}

/**
 * Distinct camps, where a mixture finds them. Otherwise opinion varies by degrees, and is cut into groups for as long as
 * that pays, unless it varies little or only in how readily people agree.
 */
export function chooseGroups(
  sample: Sample,
  options: ChoiceOptions,
  random: Random,
): Partition & { distinct: boolean } {
  const { count, mostGroups = 7, separation = 3, leastGain = 0.025 } = options;
  const { profiles, weights, estimationLoss } = sample;
  const cut = (groups: number, view = profiles) => ({
    ...partition(view, weights, groups, STARTS, random),
    distinct: false,
  });
  const most = Math.min(mostGroups, Math.floor(weights.length / SMALLEST_GROUP));
  const counts = count ? [count] : Array.from({ length: most }, (_, i) => i + 1);
  const tests = counts.filter((groups) => groups > 1).map(campTest(sample, separation, random));
  const [camps] = tests.filter(({ distinct }) => distinct).sort((a, b) => b.gain - a.gain);
  if (camps) return { ...refine(profiles, weights, camps.labels, camps.count), distinct: true };
  if (count || most < 2) return cut(count ?? 1);

  const one = cut(1);
  const gain = (from: Partition, to: Partition): number => (from.loss - to.loss - estimationLoss) / one.loss;
  let best = cut(2);
  // Halving a normal cloud always gains something, so it must gain much more where the cloud may be just that.
  if (gain(one, best) < (tests[0].gain > 0 ? leastGain : 3 * leastGain)) return one;
  if (gain(one, cut(2, withoutAcquiescence(profiles))) < leastGain / 2) return one;
  while (best.shares.length < most) {
    const next = cut(best.shares.length + 1);
    const smallest = Math.min(...next.shares.map((_, k) => next.labels.filter((label) => label === k).length));
    if (gain(best, next) < leastGain || smallest < SMALLEST_GROUP) break;
    best = next;
  }
  return best;
}
