import {
  addScaled,
  asMatrix,
  clamp,
  columnMoments,
  dot,
  leadingEigen,
  type Matrix,
  multiplyTransposed,
  type Random,
  sum,
} from '@beliefspace/stats';
import { descend, kMeans, type Loss } from './k-means.js';
import { rowAt } from './posterior.js';

/** People's chances of agreeing, as `mean` plus their `scores` times the rows of `basis`. */
export interface Profiles {
  scores: Matrix<Float64Array>;
  basis: Float64Array[];
  mean: Float64Array;
  /** Each statement's share of the votes. */
  importance: Float64Array;
  /** The unit direction of the scores in which someone moves who agrees more with everything. */
  agreeing: Float64Array;
}

export interface Partition {
  labels: Int8Array;
  /** Each group's chance of agreeing with each statement. */
  shares: Float64Array[];
  /** The expected log loss of a vote that is predicted by its voter's group. */
  loss: number;
}

const COMPONENTS = 10;
const inside = (share: number): number => clamp(share, 0.005, 0.995);

/** Keeps the leading components in the chi-square metric, which the log loss follows for small differences. */
export function compress(chances: Matrix<Float64Array>, weights: Float64Array, importance: Float64Array): Profiles {
  const size = chances.dimensions;
  const { mean, covariance } = columnMoments(chances.values, size, weights);
  const scale = mean.map((share, s) => Math.sqrt(importance[s] / (inside(share) * (1 - inside(share)))));
  const scaled = covariance.map((value, at) => value * scale[at % size] * scale[Math.floor(at / size)]);
  const { vectors } = leadingEigen(scaled, size, COMPONENTS);
  const axes = asMatrix(
    vectors.values.map((value, at) => value * scale[at % size]),
    size,
  );
  const basis = Array.from({ length: vectors.count }, (_, i) => rowAt(vectors, i).map((value, s) => value / scale[s]));
  const agreeing = multiplyTransposed(
    asMatrix(
      mean.map((share) => share * (1 - share)),
      size,
    ),
    axes,
  ).values;
  const length = Math.hypot(...agreeing) || 1;
  const scores = multiplyTransposed(chances, axes, { origin: mean });
  return { scores, basis, mean, importance, agreeing: agreeing.map((value) => value / length) };
}

/** The profiles as they would be if everyone were equally ready to agree. */
export function withoutAcquiescence(profiles: Profiles): Profiles {
  const scores = { ...profiles.scores, values: profiles.scores.values.slice() };
  for (let i = 0; i < scores.count; i++)
    addScaled(rowAt(scores, i), profiles.agreeing, -dot(rowAt(scores, i), profiles.agreeing));
  return { ...profiles, scores };
}

/** A group's expected log loss on someone's votes is `constant` less the dot product of `slopes` with their chances. */
export function lossTerms(shares: Float64Array, importance: Float64Array): { constant: number; slopes: Float64Array } {
  return {
    constant: -dot(
      importance,
      shares.map((share) => Math.log(1 - share)),
    ),
    slopes: shares.map((share, s) => importance[s] * Math.log(share / (1 - share))),
  };
}

function sharesAt({ basis, mean }: Profiles, centre: Float64Array): Float64Array {
  const total = mean.slice();
  for (const [j, row] of basis.entries()) addScaled(total, row, centre[j]);
  return total.map(inside);
}

const logLoss =
  (profiles: Profiles): Loss =>
  (centres) => {
    const terms = centres.map((centre) => lossTerms(sharesAt(profiles, centre), profiles.importance));
    return {
      constants: terms.map(({ constant, slopes }) => constant - dot(slopes, profiles.mean)),
      slopes: terms.map(({ slopes }) => Float64Array.from(profiles.basis, (row) => dot(slopes, row))),
    };
  };

function polish(profiles: Profiles, weights: Float64Array, start: Float64Array[]): Partition {
  const { labels, centres, loss } = descend(profiles.scores, weights, start, logLoss(profiles));
  return { labels, shares: centres.map((centre) => sharesAt(profiles, centre)), loss };
}

/** The partition that is reached from the groups of `labels`. */
export function refine(profiles: Profiles, weights: Float64Array, labels: Int8Array, count: number): Partition {
  const centres = Array.from({ length: count }, (_, group) => {
    const members = [...labels.keys()].filter((i) => labels[i] === group);
    const total = sum(members.map((i) => weights[i]));
    const centre = new Float64Array(profiles.scores.dimensions);
    for (const i of members) addScaled(centre, rowAt(profiles.scores, i), weights[i] / total);
    return centre;
  });
  return polish(profiles, weights, centres);
}

/** The partition into `count` groups that is reached from the best of several runs of k-means. */
export function partition(
  profiles: Profiles,
  weights: Float64Array,
  count: number,
  starts: number,
  random: Random,
): Partition {
  return polish(profiles, weights, kMeans(profiles.scores, weights, count, starts, random).centres);
}

/** Each group's mean Jaccard similarity with its best match when the people are resampled and grouped anew (Hennig 2007). */
export function stability(
  profiles: Profiles,
  weights: Float64Array,
  { labels, shares }: Partition,
  resamples: number,
  random: Random,
): number[] {
  const count = shares.length;
  const means = shares.map(() => 0);
  for (let resample = 0; resample < resamples; resample++) {
    const drawn = new Float64Array(weights.length);
    for (let i = 0; i < drawn.length; i++) {
      const person = random.integer(drawn.length);
      drawn[person] += weights[person];
    }
    const again = partition(profiles, drawn, count, count - 1, random).labels;
    const both = shares.map(() => new Float64Array(count));
    for (let i = 0; i < labels.length; i++) both[labels[i]][again[i]]++;
    both.forEach((row, k) => {
      const jaccards = row.map((shared, j) => shared / (sum(row) + sum(both.map((other) => other[j])) - shared || 1));
      means[k] += Math.max(...jaccards) / resamples;
    });
  }
  return means;
}
