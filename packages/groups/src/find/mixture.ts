import {
  asMatrix,
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  crossProducts,
  dot,
  euclideanDistance,
  forwardSolve,
  type Matrix,
} from '@beliefspace/stats';
import { type Evidence, rowAt } from './posterior.js';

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

/** The camps' log shares, their centres in rows, and the Cholesky factor of their covariance. */
interface Camps {
  logShares: Float64Array;
  centres: Matrix<Float64Array>;
  root: Float64Array;
}

/** The sums of one step of expectation-maximisation, to which each person adds. */
class Expectation {
  readonly sizes: Float64Array;
  readonly totals: Float64Array;
  /** The lower triangle of the summed second moments. */
  readonly squares: Float64Array;
  private readonly size: number;
  private readonly precision: Float64Array;
  /** Each camp as evidence on a member's position, and its term in their log likelihood. */
  private readonly pulls: Float64Array;
  private readonly offsets: Float64Array;
  private readonly factor: Float64Array;
  private readonly posterior: Float64Array;
  private readonly places: Float64Array;
  /** The last person's probability of each camp. */
  readonly shares: Float64Array;

  constructor({ logShares, centres, root }: Camps) {
    const { count, dimensions: size, values } = centres;
    this.size = size;
    this.precision = choleskyInverse(root, size);
    this.pulls = values.slice();
    this.offsets = logShares.map(
      (logShare, k) =>
        logShare - dot(choleskySolve(root, size, this.pulls.subarray(k * size, (k + 1) * size)), rowAt(centres, k)) / 2,
    );
    [this.sizes, this.shares] = [new Float64Array(count), new Float64Array(count)];
    [this.totals, this.places] = [new Float64Array(count * size), new Float64Array(count * size)];
    [this.squares, this.factor, this.posterior] = [0, 1, 2].map(() => new Float64Array(size * size));
  }

  /** Adds a person, whose camp is `given` unless that is -1, and returns their log likelihood. */
  add({ pull, information }: Evidence, given: number): number {
    const { size, factor, posterior, pulls, places, shares, squares } = this;
    for (let at = 0; at < factor.length; at++) factor[at] = information[at] + this.precision[at];
    choleskyInPlace(factor, size);
    choleskyInverse(factor, size, posterior);
    let top = -Infinity;
    for (let k = 0; k < shares.length; k++) {
      let fit = 0;
      for (let i = 0; i < size; i++) {
        let place = 0;
        for (let j = 0; j < size; j++) place += posterior[i * size + j] * (pull[j] + pulls[k * size + j]);
        places[k * size + i] = place;
        fit += place * (pull[i] + pulls[k * size + i]);
      }
      shares[k] = given < 0 || k === given ? this.offsets[k] + fit / 2 : -Infinity;
      if (shares[k] > top) top = shares[k];
    }
    let total = 0;
    for (let k = 0; k < shares.length; k++) {
      shares[k] = exp(shares[k] - top);
      total += shares[k];
    }
    for (let at = 0; at < squares.length; at++) squares[at] += posterior[at];
    for (let k = 0; k < shares.length; k++) {
      shares[k] /= total;
      this.sizes[k] += shares[k];
      for (let i = 0; i < size; i++) {
        const weighted = shares[k] * places[k * size + i];
        this.totals[k * size + i] += weighted;
        for (let j = 0; j <= i; j++) squares[i * size + j] += weighted * places[k * size + j];
      }
    }
    return top + log(total) - choleskyLogDeterminant(factor, size) / 2;
  }
}

/** The likelihood of the camps, and the next ones. With `given`, each person's camp is known. */
function step(people: readonly Evidence[], camps: Camps, given?: Int8Array) {
  const size = camps.centres.dimensions;
  const sums = new Expectation(camps);
  const labels = new Int8Array(people.length);
  let logLikelihood = (-people.length * choleskyLogDeterminant(camps.root, size)) / 2;
  for (let person = 0; person < people.length; person++) {
    logLikelihood += sums.add(people[person], given ? given[person] : -1);
    for (let k = 1; k < sums.shares.length; k++) if (sums.shares[k] > sums.shares[labels[person]]) labels[person] = k;
  }
  return { logLikelihood, labels, sizes: sums.sizes, next: maximise(sums, size, people.length) };
}

function maximise({ sizes, totals, squares }: Expectation, size: number, people: number): Camps {
  const means = totals.map((total, at) => total / (sizes[Math.floor(at / size)] || 1));
  const between = crossProducts(means, size, sizes);
  const root = squares.map((square, at) => (square - between[at]) / people);
  choleskyInPlace(root, size);
  return { logShares: sizes.map((own) => log(own / people)), centres: asMatrix(means, size), root };
}

/**
 * Expectation-maximisation with a known error for each person (Bovy, Hogg and Roweis 2011). Each of `starts` labels the
 * people, and the one that leads after a few steps is followed to the end.
 */
export function fitMixture(people: readonly Evidence[], starts: readonly Int8Array[], count: number): Mixture {
  const size = people[0].pull.length;
  // The first step is under the vote model's own standard normal prior.
  const prior = {
    logShares: new Float64Array(count),
    centres: asMatrix(new Float64Array(count * size), size),
    root: new Float64Array(size * size).map((_, at) => (at % (size + 1) ? 0 : 1)),
  };
  let fit = starts
    .map((labels) => step(people, step(people, step(people, prior, labels).next).next))
    .reduce((a, b) => (b.logLikelihood > a.logLikelihood ? b : a));
  for (let steps = 3, last = -Infinity; steps < MOST_STEPS && fit.logLikelihood - last > 0.25; steps++)
    [last, fit] = [fit.logLikelihood, step(people, fit.next)];
  const { logLikelihood, labels, sizes, next } = fit;
  const white = Array.from(sizes, (_, k) => forwardSolve(next.root, size, rowAt(next.centres, k)));
  const distances = white.flatMap((a, k) => white.slice(0, k).map((b) => euclideanDistance(a, b)));
  return { logLikelihood, separation: Math.min(...distances), smallest: Math.min(...sizes), labels };
}
