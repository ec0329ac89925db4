import { asMatrix, dot, dotAt, type Matrix, type Random, sum } from '@beliefspace/stats';
import { rowAt } from './posterior.js';

const MOST_STEPS = 40;
/** In log loss per vote. */
const TOLERANCE = 5e-6;

/** Lowers each person's entry to their weighted squared distance from `centre`, or else, for the `first`, sets it so. */
function keepNearest(
  squares: Float64Array,
  { values, dimensions }: Matrix<Float64Array>,
  weights: Float64Array,
  centre: Float64Array,
  first: boolean,
): void {
  for (let i = 0; i < squares.length; i++) {
    let square = 0;
    for (let j = 0; j < dimensions; j++) square += (values[i * dimensions + j] - centre[j]) ** 2;
    if (first || weights[i] * square < squares[i]) squares[i] = weights[i] * square;
  }
}

/** The seeding of k-means++ (Arthur and Vassilvitskii 2007). */
function seedCentres(
  scores: Matrix<Float64Array>,
  weights: Float64Array,
  count: number,
  random: Random,
): Float64Array[] {
  const centres: Float64Array[] = [];
  const chances = weights.slice();
  while (centres.length < count) {
    let [chosen, rest] = [0, random.uniform() * sum(chances)];
    for (; chosen < chances.length - 1 && rest >= chances[chosen]; chosen++) rest -= chances[chosen];
    const centre = rowAt(scores, chosen);
    keepNearest(chances, scores, weights, centre, centres.length === 0);
    centres.push(centre);
  }
  return centres;
}

/** A loss that is linear in a person's scores: for each group, `constants` less the dot product with its row of `slopes`. */
export type Loss = (centres: readonly Float64Array[]) => { constants: number[]; slopes: Float64Array[] };

/** Half the squared distance, less the person's own term. The log loss follows it closely, and costs far more. */
const squaredLoss: Loss = (centres) => ({
  constants: centres.map((centre) => dot(centre, centre) / 2),
  slopes: [...centres],
});

/** Labels each person with the group of least loss, and returns the weighted sum of those losses. `totals` gets the groups' sums. */
function relabel(
  values: Float64Array,
  weights: Float64Array,
  constants: Float64Array,
  slopes: Float64Array,
  labels: Int8Array,
  totals: Float64Array,
): number {
  const size = slopes.length / constants.length;
  let loss = 0;
  for (let i = 0; i < labels.length; i++) {
    let best = 0;
    let least = Infinity;
    for (let k = 0; k < constants.length; k++) {
      const own = constants[k] - dotAt(slopes, k * size, values, i * size, size);
      if (own >= least) continue;
      best = k;
      least = own;
    }
    labels[i] = best;
    loss += weights[i] * least;
    const row = best * (size + 1);
    for (let j = 0; j < size; j++) totals[row + j] += weights[i] * values[i * size + j];
    totals[row + size] += weights[i];
  }
  return loss;
}

/** Lloyd's steps. Both losses are Bregman divergences (Banerjee et al. 2005), so a group's best centre is its mean. */
export function descend(
  { values, dimensions: size, count }: Matrix<Float64Array>,
  weights: Float64Array,
  start: Float64Array[],
  lossAt: Loss,
) {
  const labels = new Int8Array(count);
  const weight = sum(weights);
  let centres = start;
  for (let step = 1, last = Infinity; ; step++) {
    const { constants, slopes } = lossAt(centres);
    const totals = asMatrix(new Float64Array(centres.length * (size + 1)), size + 1);
    const loss =
      relabel(
        values,
        weights,
        Float64Array.from(constants),
        Float64Array.from(slopes.flatMap((row) => [...row])),
        labels,
        totals.values,
      ) / weight;
    if (last - loss < TOLERANCE || step === MOST_STEPS) return { labels, centres, loss };
    last = loss;
    centres = centres.map((centre, k) => {
      const row = rowAt(totals, k);
      return row[size] ? row.slice(0, size).map((total) => total / row[size]) : centre;
    });
  }
}

/** The best of several runs of k-means. */
export function kMeans(
  scores: Matrix<Float64Array>,
  weights: Float64Array,
  count: number,
  starts: number,
  random: Random,
): { labels: Int8Array; centres: Float64Array[] } {
  const run = () => descend(scores, weights, seedCentres(scores, weights, count, random), squaredLoss);
  return Array.from({ length: count > 1 ? starts : 1 }, run).reduce((best, next) =>
    next.loss < best.loss ? next : best,
  );
}
