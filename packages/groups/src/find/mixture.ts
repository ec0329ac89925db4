import {
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  dot,
  dotAt,
  euclideanDistance,
  forwardSolve,
} from '@beliefspace/stats';
import type { Evidence } from './posterior.js';

/** Normal camps with one covariance, fitted to people whose positions are known only through their votes. */
export interface Mixture {
  /** Up to a constant that all mixtures of the same people share. */
  logLikelihood: number;
  /** The least Mahalanobis distance between two camps. */
  separation: number;
  /** The expected number of people in the smallest camp. */
  smallest: number;
  /** Each person's likeliest camp. */
  labels: Int8Array;
}

const { exp, log } = Math;
const MOST_STEPS = 20;

/** The camps' log shares and centres, and the Cholesky factor of their covariance. */
interface Camps {
  logShares: number[];
  centres: Float64Array[];
  root: Float64Array;
}

/** Writes the product of a square matrix and a vector, plus `base`, to `target`. */
function affine(target: Float64Array, matrix: Float64Array, vector: Float64Array, base: Float64Array): void {
  for (let i = 0; i < target.length; i++)
    target[i] = base[i] + dotAt(matrix, i * target.length, vector, 0, target.length);
}

function addMoments(total: Float64Array, squares: Float64Array, place: Float64Array, share: number): void {
  for (let i = 0; i < place.length; i++) {
    const weighted = share * place[i];
    total[i] += weighted;
    for (let j = 0; j <= i; j++) squares[i * place.length + j] += weighted * place[j];
  }
}

/** The likelihood of the camps, and the next ones. With `given`, each person's camp is known. */
function step(people: readonly Evidence[], { logShares, centres, root }: Camps, given?: ArrayLike<number>) {
  const [count, size] = [centres.length, centres[0].length];
  const precision = choleskyInverse(root, size);
  const pulls = centres.map((centre) => choleskySolve(root, size, centre.slice()));
  const offsets = pulls.map((pull, k) => logShares[k] - dot(pull, centres[k]) / 2);
  const [places, totals] = [0, 1].map(() => centres.map(() => new Float64Array(size)));
  const [factor, posterior, squares] = [0, 1, 2].map(() => new Float64Array(size * size));
  const [zero, base, scores, sizes] = [size, size, count, count].map((length) => new Float64Array(length));
  const labels = new Int8Array(people.length);
  let logLikelihood = (-people.length * choleskyLogDeterminant(root, size)) / 2;
  for (let person = 0; person < people.length; person++) {
    const { pull, information } = people[person];
    for (let at = 0; at < factor.length; at++) factor[at] = information[at] + precision[at];
    choleskyInPlace(factor, size);
    choleskyInverse(factor, size, posterior);
    affine(base, posterior, pull, zero);
    let best = 0;
    for (let k = 0; k < count; k++) {
      affine(places[k], posterior, pulls[k], base);
      const fit = dotAt(places[k], 0, pull, 0, size) + dotAt(places[k], 0, pulls[k], 0, size);
      scores[k] = given && k !== given[person] ? -Infinity : offsets[k] + fit / 2;
      if (scores[k] > scores[best]) best = k;
    }
    labels[person] = best;
    const top = scores[best];
    let total = 0;
    for (let k = 0; k < count; k++) {
      scores[k] = exp(scores[k] - top);
      total += scores[k];
    }
    logLikelihood += top + log(total) - choleskyLogDeterminant(factor, size) / 2;
    for (let at = 0; at < squares.length; at++) squares[at] += posterior[at];
    for (let k = 0; k < count; k++) {
      sizes[k] += scores[k] / total;
      addMoments(totals[k], squares, places[k], scores[k] / total);
    }
  }
  const means = totals.map((total, k) => total.map((value) => value / (sizes[k] || 1)));
  for (const [k, mean] of means.entries()) addMoments(base, squares, mean, -sizes[k]);
  const next = {
    logShares: Array.from(sizes, (own) => log(own / people.length)),
    centres: means,
    root: squares.map((square) => square / people.length),
  };
  choleskyInPlace(next.root, size);
  return { logLikelihood, labels, sizes, next };
}

/**
 * Expectation-maximisation with a known error for each person (Bovy, Hogg and Roweis 2011). Each of `starts` labels the
 * people, and the one that leads after a few steps is followed to the end.
 */
export function fitMixture(people: readonly Evidence[], starts: readonly ArrayLike<number>[], count: number): Mixture {
  const size = people[0].pull.length;
  // The first step is under the vote model's own standard normal prior.
  const prior = {
    logShares: new Array<number>(count).fill(0),
    centres: Array.from({ length: count }, () => new Float64Array(size)),
    root: new Float64Array(size * size).map((_, at) => (at % (size + 1) ? 0 : 1)),
  };
  let fit = starts
    .map((labels) => step(people, step(people, step(people, prior, labels).next).next))
    .reduce((a, b) => (b.logLikelihood > a.logLikelihood ? b : a));
  for (let steps = 3, last = -Infinity; steps < MOST_STEPS && fit.logLikelihood - last > 0.25; steps++)
    [last, fit] = [fit.logLikelihood, step(people, fit.next)];
  const { logLikelihood, labels, sizes, next } = fit;
  const white = next.centres.map((centre) => forwardSolve(next.root, size, centre));
  const distances = white.flatMap((a, k) => white.slice(0, k).map((b) => euclideanDistance(a, b)));
  return { logLikelihood, separation: Math.min(...distances), smallest: Math.min(...sizes), labels };
}
