import {
  choleskyInPlace,
  choleskyInverse,
  choleskyLogDeterminant,
  choleskySolve,
  dot,
  dotAt,
  euclideanDistance,
  forwardSolve,
  sum,
} from '@beliefspace/stats';
import type { Evidence } from './factors.js';

/** Normal camps with one covariance, fitted to people whose positions are known only through their votes. */
export interface Mixture {
  /** Up to a constant that all mixtures of the same people share. */
  logLikelihood: number;
  /** The least Mahalanobis distance between two camps. Two equal camps have two modes from 2 on. */
  separation: number;
  /** The expected number of people in the smallest camp. */
  smallest: number;
  /** Each person's likeliest camp. */
  labels: Int8Array;
}

const MOST_STEPS = 20;

/** Expectation-maximisation with a known error for each person (Bovy, Hogg and Roweis 2011), starting from the labels `start`. */
export function fitMixture(people: readonly Evidence[], start: ArrayLike<number>, count: number): Mixture {
  const size = people[0].pull.length;
  const vectors = () => Array.from({ length: count }, () => new Float64Array(size));
  const [factor, posterior, scores, places] = [
    new Float64Array(size * size),
    new Float64Array(size * size),
    new Float64Array(count),
    vectors(),
  ];
  let [centres, sizes, logLikelihood] = [vectors(), new Float64Array(count), 0];
  // The first step takes the labels as given, under the model's own standard normal prior.
  let root: Float64Array = factor.map((_, at) => (at % (size + 1) ? 0 : 1));
  const labels = new Int8Array(people.length);
  for (let step = 0, last = -Infinity; step < 3 || (step <= MOST_STEPS && logLikelihood - last > 0.1); step++) {
    last = logLikelihood;
    const precision = choleskyInverse(root, size);
    const pulls = centres.map((centre) => choleskySolve(root, size, centre.slice()));
    const offsets = pulls.map((pull, k) => (step ? Math.log(sizes[k] / people.length) - dot(pull, centres[k]) / 2 : 0));
    const [totals, squares] = [vectors(), new Float64Array(size * size)];
    sizes = new Float64Array(count);
    logLikelihood = (-people.length * choleskyLogDeterminant(root, size)) / 2;
    people.forEach(({ pull, information }, person) => {
      for (let at = 0; at < factor.length; at++) factor[at] = information[at] + precision[at];
      choleskyInPlace(factor, size);
      choleskyInverse(factor, size, posterior);
      let top = -Infinity;
      for (let k = 0; k < count; k++) {
        let fit = 0;
        for (let i = 0; i < size; i++) {
          places[k][i] = dotAt(posterior, i * size, pull, 0, size) + dotAt(posterior, i * size, pulls[k], 0, size);
          fit += places[k][i] * (pull[i] + pulls[k][i]);
        }
        scores[k] = step || k === start[person] ? offsets[k] + fit / 2 : -Infinity;
        top = Math.max(top, scores[k]);
      }
      labels[person] = scores.indexOf(top);
      for (let k = 0; k < count; k++) scores[k] = Math.exp(scores[k] - top);
      const total = sum(scores);
      logLikelihood += top + Math.log(total) - choleskyLogDeterminant(factor, size) / 2;
      for (let k = 0; k < count; k++) {
        const share = scores[k] / total;
        sizes[k] += share;
        for (let i = 0; i < size; i++) {
          totals[k][i] += share * places[k][i];
          for (let j = 0; j <= i; j++)
            squares[i * size + j] += share * (places[k][i] * places[k][j] + posterior[i * size + j]);
        }
      }
    });
    centres = totals.map((total, k) => total.map((value) => value / (sizes[k] || 1)));
    root = squares.map((square, at) => {
      const between = centres.reduce(
        (total, centre, k) => total + sizes[k] * centre[at % size] * centre[Math.floor(at / size)],
        0,
      );
      return (square - between) / people.length;
    });
    choleskyInPlace(root, size);
  }
  const white = centres.map((centre) => forwardSolve(root, size, centre));
  const distances = white.flatMap((a, k) => white.slice(0, k).map((b) => euclideanDistance(a, b)));
  return { logLikelihood, separation: Math.min(...distances), smallest: Math.min(...sizes), labels };
}
