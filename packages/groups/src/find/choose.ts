import { type Random, sum, symmetricEigen } from '@beliefspace/stats';
import { SMALLEST_GROUP } from '../grouping.js';
import { kMeans } from './k-means.js';
import { fitMixture, type Mixture } from './mixture.js';
import { type Partition, type Profiles, partition, refine, withoutAcquiescence } from './partition.js';
import type { Evidence } from './posterior.js';

/** What decides the number of groups. */
export interface ChoiceOptions {
  /** The number of groups, from 1 to `mostGroups`. Default: chosen from the votes. */
  count?: number;
  /** Default 7. */
  mostGroups?: number;
  /** Camps count as distinct if each two lie this many standard deviations apart. Default 3. */
  separation?: number;
  /** Without distinct camps, the share of the log loss that a further group must save. Default 0.06. */
  leastGain?: number;
}

/** The people on whom groups are sought. */
export interface Sample {
  profiles: Profiles;
  weights: Float64Array;
  evidence: Evidence[];
  /** The log loss per vote that one more group's shares add, by being estimated. */
  estimationLoss: number;
}

const STARTS = 8;
/** Two equal normal camps have two modes from this separation on. */
const BIMODAL = 2;

/** Fits mixtures of more and more camps, until two camps keep merging. `gain` is over a single one, in Hannan and Quinn's criterion. */
function fitCamps({ profiles, weights, evidence }: Sample, fewest: number, most: number, random: Random) {
  const views = [profiles, withoutAcquiescence(profiles)];
  const people = evidence.length;
  const information = evidence[0].information.map((_, at) => sum(evidence.map((own) => own.information[at])) / people);
  // A camp has a size, and a place on each factor that the votes measure at all.
  const measured = symmetricEigen(information, evidence[0].pull.length).values.filter((value) => value > 0.25).length;
  const penalty = (1 + Math.max(1, measured)) * Math.log(Math.log(Math.max(people, 16)));
  const single = fitMixture(evidence, [new Int8Array(people)], 1).logLikelihood;
  const fits: (Mixture & { count: number; gain: number })[] = [];
  for (let count = fewest; count <= most; count++) {
    const fit = fitMixture(
      evidence,
      views.map(({ scores }) => kMeans(scores, weights, count, 3, random).labels),
      count,
    );
    fits.push({ ...fit, count, gain: fit.logLikelihood - single - (count - 1) * penalty });
    // One such fit is no end: three camps fit four on a square badly.
    if (count > 3 && fits.slice(-2).every(({ separation }) => separation < BIMODAL)) break;
  }
  // A skewed cloud is fitted better by every further camp. True camps leave nothing for one more.
  return fits.map((fit, i) => ({ ...fit, last: fits[i + 1]?.logLikelihood - fit.logLikelihood < penalty / 4 }));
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
  const { count, mostGroups = 7, separation = 3, leastGain = 0.06 } = options;
  const { profiles, weights, estimationLoss } = sample;
  const cut = (groups: number, view = profiles) => ({
    ...partition(view, weights, groups, STARTS, random),
    distinct: false,
  });
  const most = count ?? Math.min(mostGroups, Math.floor(weights.length / SMALLEST_GROUP));
  if (most < 2) return cut(1);
  const fits = fitCamps(sample, count ?? 2, most, random);
  const [camps] = fits
    .filter(
      (fit) => fit.gain > 0 && fit.smallest >= SMALLEST_GROUP && fit.separation >= (fit.last ? BIMODAL : separation),
    )
    .sort((a, b) => b.gain - a.gain);
  if (camps) return { ...refine(profiles, weights, camps.labels, camps.count), distinct: true };
  if (count) return cut(count);

  const one = cut(1);
  const gain = (from: Partition, to: Partition): number => (from.loss - to.loss - estimationLoss) / one.loss;
  let best = cut(2);
  // Halving a normal cloud always gains something. Less will do where the cloud is known to be more than that.
  if (gain(one, best) < (fits[0].gain > 0 ? leastGain / 2 : leastGain)) return one;
  if (gain(one, cut(2, withoutAcquiescence(profiles))) < leastGain / 4) return one;
  while (best.shares.length < most) {
    const next = cut(best.shares.length + 1);
    const smallest = Math.min(...next.shares.map((_, k) => next.labels.filter((label) => label === k).length));
    if (gain(best, next) < leastGain || smallest < SMALLEST_GROUP) break;
    best = next;
  }
  return best;
}
